"""What happens around the moves: lobbies, seats, votes, pace, campaigns and imports."""
