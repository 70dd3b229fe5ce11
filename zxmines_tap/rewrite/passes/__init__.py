"""The optimiser's passes. Each has `run(job)`, which gives a new draft or raises Unsafe."""
