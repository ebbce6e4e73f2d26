"""The command line: parse, call the game or the lab, present. Private."""
