"""The third stage: from tokens to the tree. Only this package knows the grammar."""
