"""The pictures of 1858 that are not maps."""
