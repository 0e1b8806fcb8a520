"""The inputs that benchmarks/limits.py tries, and the entry points that it gives them to."""
