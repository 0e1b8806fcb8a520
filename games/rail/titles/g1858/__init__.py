"""1858: The Railways of Iberia."""
