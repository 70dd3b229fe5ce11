"""What each variable and expression may be, at each statement. `Values` is the way in.

A result holds every value that a run can give, and may hold some that none does. It allows for
all that BASIC does, but not for machine code or POKEs that change variables.

A sum of exactly -65536 gives a malformed number, which some of the ROM takes for that and some for
0. The result of the sum allows for both, but a test on it that follows may be misjudged.
"""
