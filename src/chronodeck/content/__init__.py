"""Tables to typed objects, their checks, and their descriptions. Private."""
