"""Exact linear programming. HiGHS proposes a basis; rational arithmetic checks and repairs it."""
