"""Reading and writing the files named on the command line."""

from contextlib import suppress
from pathlib import Path
from typing import Any

from bot.referee.tables.game_files import LARGEST_GAME_FILE, parse_upload
from games.campaigns import Campaign, HasCampaign
from games.interface import AnyGame, Names, Subject
from games.refusals import Refusal
from renderer.registry import draw

PNG_MARK = b"\x89PNG"


def read_json(path: Path) -> Any:
    return parse_upload(read_bytes(path))


def read_bytes(path: Path) -> bytes:
    """Read a file, but no more of it than shows that it is too large."""
    try:
        with path.open("rb") as file:
            return file.read(LARGEST_GAME_FILE + 1)
    except OSError as error:
        raise Refusal(f"It cannot be read: {error.strerror}.") from None


def _first_bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        return file.read(len(PNG_MARK))


def write(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise Refusal(
            f"Cannot write {path}: {error.strerror}. Name a file in a folder that you can write to."
        ) from None


def write_new(path: Path, content: bytes) -> None:
    if path.exists():
        raise Refusal(f"There is already a file called {path}. Move it or rename it, and ask again.")
    write(path, content)


def write_picture(path: Path, game: AnyGame, position: Any, names: Names, subject: Subject = "") -> None:
    with suppress(OSError):  # if it cannot be read, writing will say what is wrong
        if path.is_file() and not PNG_MARK.startswith(_first_bytes(path)):
            raise Refusal(f"{path} is not a PNG, so I will not write over it. Give --picture another name.")
    write(path, draw(game.name, game.view(position, None), names, subject).png)


class FaultyCampaign(Refusal):
    """A campaign file was refused. The message has a line for each mistake."""


def read_campaign(game: AnyGame, path: Path) -> Campaign:
    if not isinstance(game, HasCampaign):
        raise Refusal(f"--campaign is for a game that has campaigns, and {game.title} has none.")
    try:
        return game.new_campaign(read_bytes(path))
    except Refusal as refusal:
        raise FaultyCampaign("\n".join(f"turnpost: {path}: {line}" for line in str(refusal).splitlines())) from None
