"""The optimiser's passes. Each module has `run(job)`, which gives new lines or raises Unsafe."""
