"""Source text to a lossless tree."""
