"""A pack as a static site, where the same Python runs in the browser."""
