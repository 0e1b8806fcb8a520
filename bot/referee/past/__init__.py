"""Looking back: earlier games and positions, the log, time-lapses and statistics."""
