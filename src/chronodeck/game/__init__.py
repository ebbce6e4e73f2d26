"""What a player can do. Each command is one transaction. Private."""
