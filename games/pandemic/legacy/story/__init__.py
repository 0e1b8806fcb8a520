"""Campaign files: their format, and reading and checking one."""
