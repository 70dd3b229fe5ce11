"""`zxtap build --compile`. `stages.py` runs the other modules in order."""
