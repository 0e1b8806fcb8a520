"""The parts of benchmarks/crashes.py."""
