"""What each variable and expression may be, at each statement. `Values` is the way in.

A result holds every value that a run can give, and may hold some that none does. It allows for
all that BASIC does, but not for machine code or POKEs that change variables.
"""
