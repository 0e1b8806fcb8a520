"""The games, players and measurements of benchmarks/load.py."""
