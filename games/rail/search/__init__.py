"""The parts of the search in `games.rail.best_routes`. Sets of track and of stops are bit masks throughout."""
