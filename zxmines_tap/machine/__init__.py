"""The emulated Spectrum. It takes tapes, never source."""
