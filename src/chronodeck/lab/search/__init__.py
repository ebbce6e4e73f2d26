"""Looking for good decks."""
