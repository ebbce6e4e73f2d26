"""A pack's own mechanics: its elements, keywords, quantities and trigger rows."""
