"""Sending what has been stored in the outbox, and queueing mail."""
