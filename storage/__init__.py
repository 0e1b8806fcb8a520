"""All the SQL, in a module for each table or group of tables.

It knows no game's rules. Times are whole seconds since 1970, UTC. `migrations/` defines the tables, and docs/privacy.md
lists what each holds.
"""
