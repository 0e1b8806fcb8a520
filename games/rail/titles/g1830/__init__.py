"""1830: its data and its own rules."""
