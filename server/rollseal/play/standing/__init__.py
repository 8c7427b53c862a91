"""Honor, Glory and Status: the long-term books of a game."""
