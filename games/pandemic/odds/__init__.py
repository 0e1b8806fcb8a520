"""The odds of the Pandemic games, worked out from what everybody at the table knows."""
