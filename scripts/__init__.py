"""Tools for people who work on Turnpost, and its launcher."""
