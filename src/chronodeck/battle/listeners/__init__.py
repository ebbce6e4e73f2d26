"""What hears a battle: the record of its events, and the counts over many battles."""
