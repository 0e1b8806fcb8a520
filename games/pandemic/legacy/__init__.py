"""Pandemic Legacy: the published rules, and a campaign that is read from a file."""
