"""18Chesapeake: its data and its own rules."""
