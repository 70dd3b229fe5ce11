"""Symbols, control flow and lint."""
