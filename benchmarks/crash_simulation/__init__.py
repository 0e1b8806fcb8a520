"""The players, servers and checks of benchmarks/crashes.py."""
