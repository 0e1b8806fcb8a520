"""The board of Pandemic Iberia."""
