"""Files, sheets and cells to rows, with findings. It knows nothing of the game. Private."""
