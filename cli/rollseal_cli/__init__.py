"""The `rollseal` command: a client of the API, on the host or over HTTP."""
