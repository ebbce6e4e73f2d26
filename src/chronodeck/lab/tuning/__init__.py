"""Finding the values of cells that meet targets."""
