"""What can be worked out from a solution: reasons, leaks, freedom, formulas and practice."""
