"""Loading a match, changing it under its lock, and storing the change in one transaction."""
