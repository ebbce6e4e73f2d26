"""What the front ends show. A view is a TypedDict, so it is its own JSON."""
