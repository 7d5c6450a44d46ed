"""The lab with no server: the same Python, run by Pyodide in the reader's browser from static files."""
