"""The world map of Pandemic."""
