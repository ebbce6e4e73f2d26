"""Time puzzles: the world, its solver and its hints. Pure, and private."""
