"""Deciding who sent a mail and what it asks for, and carrying that out once."""
