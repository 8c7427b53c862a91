"""5th edition: ring and skill dice, and checks that are made in steps."""
