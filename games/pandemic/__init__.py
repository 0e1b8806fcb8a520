"""What the Pandemic games share, with one package beside it for each of them."""
