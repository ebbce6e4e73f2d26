"""What a front end shows, as JSON-ready data in one language."""
