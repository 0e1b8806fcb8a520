"""Pandemic, on the world map."""
