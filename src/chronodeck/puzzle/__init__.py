"""Time puzzles: the rules of a room, its solver and its hints. Pure, and private."""
