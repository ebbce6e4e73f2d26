"""Questions about a pack, answered by the engine that the game runs. Private."""
