"""The computer teammate: what its planning has in common from one Pandemic game to the next."""
