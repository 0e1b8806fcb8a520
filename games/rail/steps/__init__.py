"""The steps that titles build their rounds from. Each checks, lists and applies its own actions."""
