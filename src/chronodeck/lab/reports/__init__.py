"""The lab's answers as tables and charts, and the files that hold them."""
