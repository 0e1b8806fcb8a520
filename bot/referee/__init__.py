"""Tables, seats, moves, undo, reminders and the outbox, for every game and front end."""
