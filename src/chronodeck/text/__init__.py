"""Languages, and the wording of skills, battles, decks and rooms. Private."""
