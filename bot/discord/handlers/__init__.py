"""What Discord's commands and buttons do."""
