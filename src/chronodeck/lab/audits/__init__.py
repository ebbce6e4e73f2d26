"""A whole pack's balance, one question a module."""
