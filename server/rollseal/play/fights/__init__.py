"""Fights by post. `state` has what a fight remembers; each other module is one part of its rules."""
