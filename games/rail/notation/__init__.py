"""Moves as words: reading them, offering them, and their standard spelling."""
