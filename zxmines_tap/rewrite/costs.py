"""Milliseconds that the ROM takes, measured with the profiler."""

PASSING_A_LINE = 0.095  # On the way to a GO TO's target.
PASSING_A_VARIABLE = 0.06
PASSING_A_CHARACTER = 0.05  # On the way to the statement that a NEXT or RETURN goes back to.
STARTING_A_LINE = 0.08
A_STATEMENT = 2.2

# A change that adds statements is made only if it should save this many times what they cost.
MARGIN = 3
