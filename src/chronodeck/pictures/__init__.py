"""Rooms as sprites and as SVG. Private."""
