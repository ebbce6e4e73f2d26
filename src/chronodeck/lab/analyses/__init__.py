"""The lab's questions, a module for each."""
