"""Compiling the engine, caching it, and adding it to an install. See docs/building.md."""
