"""Communities: five attributes, the Threat that gathers on them, and those who take responsibility."""
