"""What every command stands on. `--help` loads no library but click: the rest is imported when it is used."""
