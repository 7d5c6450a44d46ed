"""The fast solver: discounted counterfactual regret minimisation, compiled by Numba."""
