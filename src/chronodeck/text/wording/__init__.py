"""The parts from which descriptions are put together."""
