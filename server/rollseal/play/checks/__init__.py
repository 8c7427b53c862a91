"""5th edition in play: checks and their steps, opportunities, strife and scenes."""
