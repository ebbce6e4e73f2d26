"""The game in a browser: parse, call the game, present. Private."""
