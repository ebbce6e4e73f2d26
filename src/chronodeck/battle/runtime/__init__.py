"""The turn, and all that happens in it."""
