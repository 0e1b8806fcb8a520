"""Reading the dates, times, time zones and settings that players type."""
