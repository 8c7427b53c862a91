"""A dice server with signed records, for Legend of the Five Rings played by forum post."""
