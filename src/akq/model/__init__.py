"""What a game is, and what any pair of strategies earns in it. Knows nothing of text or files."""
