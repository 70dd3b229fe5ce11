"""Renumbering, formatting and optimising."""
