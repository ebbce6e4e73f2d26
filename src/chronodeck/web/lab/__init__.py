"""The Lab page, which only the local player has."""
