"""The Discord bot. It holds no rules: it calls `game`, and words the answer. Private."""
