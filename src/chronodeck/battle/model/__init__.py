"""What a pack says: skills, monsters, rule tables, and the quantities that they name."""
