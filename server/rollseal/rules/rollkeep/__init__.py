"""The roll-and-keep family: ten-sided dice, of which some are kept and summed."""
