"""The world map of Pandemic Legacy, with the marks of a campaign."""
