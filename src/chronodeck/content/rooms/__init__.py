"""Room files to rooms."""
