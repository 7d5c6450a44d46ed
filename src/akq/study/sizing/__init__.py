"""Value and strategy against the bet size B: as formulas where they are few, else as a numerical curve."""
