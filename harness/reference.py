"""Paths in the optional reference material beside the checkout, which is not ours to commit."""

from pathlib import Path

SHARED = Path(__file__).resolve().parents[2] / "shared"
RECORDS_1858 = SHARED / "records/1858"
DISCORD_SCHEMA = SHARED / "facts/discord-openapi.json.gz"
