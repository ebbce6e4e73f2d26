"""States on a fighter: their coming and going, and what they do while they stand."""
