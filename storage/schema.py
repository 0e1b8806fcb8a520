"""What marks a database as ours, and the scripts that bring one up to date."""

from importlib.resources import files

APPLICATION_ID = int.from_bytes(b"TPST")
MIGRATIONS = [
    script.read_text(encoding="utf-8")
    for script in sorted(files(__package__).joinpath("migrations").iterdir(), key=lambda script: script.name)
]
