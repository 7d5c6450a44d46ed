"""The live lab behind `akq serve`: its form, and the processes that solve what is typed there."""
