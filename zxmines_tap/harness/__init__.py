"""The public Spectrum: loading, keys, waits and failure reports."""
