"""Reading a sheet as it is posted on a forum. `reading.read_sheet` is the way in."""
