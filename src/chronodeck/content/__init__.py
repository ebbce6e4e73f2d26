"""Rows to typed objects: the loader, its readers and its checks. Private."""
