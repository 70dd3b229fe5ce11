"""Coverage and profiles."""
