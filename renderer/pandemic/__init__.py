"""What the pictures of all the Pandemic games share."""
