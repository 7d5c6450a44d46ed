"""Numbers, sentences and tables for people to read. Knows nothing of poker."""
