"""Sandboxes: private copies of a game, on which one person plays for everybody."""
