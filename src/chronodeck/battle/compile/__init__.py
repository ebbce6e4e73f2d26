"""A deck or a monster to flat arrays of numbers, once, before the battle."""
