"""What a player does with moves: typing, previewing, queueing and leaving orders."""
