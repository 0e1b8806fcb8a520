"""Standing orders: what each kind does, when it stops, and the words for it."""
