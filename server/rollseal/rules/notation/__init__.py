"""Reading what people type: dice, and the names of tests."""
