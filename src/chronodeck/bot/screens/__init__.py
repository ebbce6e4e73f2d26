"""What each message shows, drawn from the game's views."""
