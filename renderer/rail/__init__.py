"""The pictures of 1858."""
