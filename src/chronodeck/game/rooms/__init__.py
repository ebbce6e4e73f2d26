"""A pack's puzzle rooms, and a player's time in one."""
