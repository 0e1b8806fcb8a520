"""The email front end."""
