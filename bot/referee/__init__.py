"""Running games for every front end. Start at `core.referee.Referee`.

- `core`: loading, changing and storing a game, and deciding who is pinged (`pings`)
- `play`: typed moves, tries, standing orders and private notes (`notes`)
- `tables`: lobbies, seats, pace, campaigns, imports and counting votes (`votes`)
- `timers`: when reminders and deadlines fall due (`schedule`), and acting on them (`deadlines`)
- `delivery`: sending the outbox, and queueing mail
- `past`: earlier games and positions (`timeline`), time-lapses and statistics
- `moderation` and `users`: moderators' commands, and each person's settings and data
"""
