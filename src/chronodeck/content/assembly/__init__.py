"""Putting a pack together from its tables."""
