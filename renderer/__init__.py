"""Draws a view of a game as a picture, and describes it in text."""
