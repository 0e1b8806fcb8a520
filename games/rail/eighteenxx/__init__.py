"""Games coming from and going to 18xx.games."""
