"""The display file as cells, text and pictures."""
