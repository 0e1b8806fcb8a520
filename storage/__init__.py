"""All SQL. It knows no game's rules. Times are whole seconds since 1970, UTC."""
