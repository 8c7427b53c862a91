"""The tables and numbers of Honor, Glory and Status."""
