"""Scripts that measure Turnpost. Each prints one JSON object."""
