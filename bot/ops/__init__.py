"""Running the bot as a service: start-up, health, backups, restores and logs."""
