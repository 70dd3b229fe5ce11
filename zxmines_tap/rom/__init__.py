"""Facts of the 48K ROM: keywords, characters, numbers, system variables and reports."""
