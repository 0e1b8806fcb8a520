"""The terminal front end: play, simulate and replay."""
