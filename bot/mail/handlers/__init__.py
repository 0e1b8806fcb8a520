"""What the commands in a mail do."""
