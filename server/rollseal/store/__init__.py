"""Storage: the log, the state derived from it, and credentials. Knows no game rule."""
