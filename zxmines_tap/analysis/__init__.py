"""What can be known of a program without running it: flow, symbols, values, and lint."""
