"""A skill being fired: its combos, its hits and its effects."""
