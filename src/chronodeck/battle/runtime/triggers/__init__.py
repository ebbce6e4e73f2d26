"""Trigger rows: their conditions, when they fire, and what they do."""
