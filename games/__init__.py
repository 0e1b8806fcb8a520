"""The rules of every game. Pure: no clock, no network, no storage."""
