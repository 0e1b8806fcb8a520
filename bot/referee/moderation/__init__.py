"""What moderators can do to a game, and a server's settings."""
