"""How a hero grows: pure rules, with no I/O and no clock. Private."""
