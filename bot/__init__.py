"""The referee, its front ends, and the turnpost command."""

__version__ = "0.2.0"
