"""The lossless tree, and a typed view of each statement and expression in it."""
