"""The rules of each edition as pure functions: no clock, no randomness, no storage."""
