"""The `akq` command: reads options, calls the public functions and prints their results."""
