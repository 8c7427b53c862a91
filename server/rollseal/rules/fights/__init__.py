"""The numbers and tables of fights, for each edition."""
