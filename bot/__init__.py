"""The referee, its front ends, and the turnpost command."""
