"""The titles: each is data, a list of steps and its few own rules."""
