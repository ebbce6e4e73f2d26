"""The small languages that cells are written in: modifiers, conditions and actions."""
