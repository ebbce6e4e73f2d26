"""A reader for each kind of table: its rows to typed objects."""
