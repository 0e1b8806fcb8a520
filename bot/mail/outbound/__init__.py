"""Writing the bot's mails, and sending them within the quota."""
