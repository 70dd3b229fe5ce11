"""Lint rules. Each module has `check(facts)`, which yields warnings."""
