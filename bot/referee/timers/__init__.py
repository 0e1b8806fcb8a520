"""Reminders, deadlines and expiry, and allowing for outages."""
