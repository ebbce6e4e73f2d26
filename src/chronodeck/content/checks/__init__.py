"""Faults that no single row shows."""
