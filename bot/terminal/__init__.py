"""The terminal front end, for `turnpost play`."""
