"""The figures of a lesson file: how they are written, measured on a solved game, and shown."""
