"""Whole games, played by simulated players."""
