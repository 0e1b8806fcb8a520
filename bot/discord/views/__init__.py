"""Building Discord messages and their buttons."""
