"""From a game tree to an equilibrium: exactly by linear programming, or fast by regret minimisation."""
