"""The `turnpost` command: its arguments, and the subcommands that need no running bot."""
