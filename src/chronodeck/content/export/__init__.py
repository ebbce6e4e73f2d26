"""A loaded pack, written out again as plain native tables."""
