"""Who plays at the terminal, and which game: the saved one, or a new one."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bot.records import Status, Table
from bot.referee.core.caller import COMPUTER, Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import NoGame, Referee
from bot.referee.core.update import Randomness
from bot.referee.tables.campaign_service import save_campaign
from bot.referee.tables.campaigns import unfinished_at
from bot.referee.tables.lobby import Lobbies
from bot.referee.tables.seat_names import seat_name
from bot.terminal.files import read_campaign
from games.campaigns import HasCampaign
from games.capabilities import HasComputerPlayer
from games.interface import AnyGame, seat_word
from games.options import with_defaults
from games.record import MOST_MOVES
from games.refusals import Refusal
from games.vocabulary import plain_words, squashed

TABLE = Table("terminal")


def player(name: str) -> Caller:
    return Caller(f"terminal:{name}", name)


@dataclass(frozen=True)
class DealtFor:
    """Randomness that differs for each game of a campaign, even under one seed."""

    game: int
    source: Randomness

    def __call__(self, entry: int) -> Random:
        return self.source((self.game - 1) * MOST_MOVES + entry)


def _deal_for(referee: Referee, match: Match) -> None:
    if isinstance(match.game, HasCampaign):
        source = referee.randomness
        referee.randomness = DealtFor(match.id, source.source if isinstance(source, DealtFor) else source)


async def seated(
    referee: Referee, game: AnyGame, names: Sequence[str], options: Mapping[str, str], story: Path | None = None
) -> Match:
    """Return the game that this database has in progress, or a new one. `story` is a group's own campaign file."""
    lobbies, own = Lobbies(referee), read_campaign(game, story) if story else None
    async with referee.database.reading() as session:
        carried = await unfinished_at(session, TABLE.place, game)
    before = carried.last if carried else None
    if own and before:
        print(f"The saved campaign has its own copy of its story. To begin {story} afresh, give another --db.")
    with suppress(NoGame):
        last = await referee.match_at(TABLE.place)
        if last.status == Status.PLAYING:
            _must_match(last, game, names, options)
            print("Carrying on with the saved game.")
            _deal_for(referee, last)
            return last
        if last.result:
            print(f"The last game here is over. {last.result.summary}")
        if last.status == Status.LOBBY:  # left by a start that was interrupted
            await lobbies.cancel(player(last.host_name), last.id)
    if before:
        names, options = names or before.names, {**before.row.options, **options}
    if not names:
        raise Refusal("Name the players of a new game, as in --players Ana,Ben.")
    if own and not before:
        async with referee.database.transaction() as session:
            await save_campaign(session, TABLE, game, own)
    return await started(referee, game, names, options)


async def started(referee: Referee, game: AnyGame, names: Sequence[str], options: Mapping[str, str]) -> Match:
    """Open a lobby, seat these players in order, and start the game."""
    lobbies, first = Lobbies(referee), next(name for name in names if not _is_computer(game, name))
    host = player(first)
    lobby = await lobbies.open(host, TABLE, game, options)
    _deal_for(referee, lobby)
    for name in names:
        if _is_computer(game, name):
            await lobbies.add_computer(host, lobby.id)
        elif name != first:
            await lobbies.join(player(name), lobby.id)
    # The host was seated first, and now goes after any computers listed before them.
    ahead = names.index(first)
    return await lobbies.start(host, lobby.id, ",".join(map(seat_word, [*range(1, ahead + 1), 0])))


def _is_computer(game: AnyGame, name: str) -> bool:
    return isinstance(game, HasComputerPlayer) and bool(re.fullmatch(f"{COMPUTER.account}[0-9]?", squashed(name)))


def player_names(game: AnyGame, text: str, example: str = "--players Ana,Ben") -> list[str]:
    """Read a list of players such as "Ana,Ben,computer"."""
    names = [seat_name(name, []) for name in text.replace(";", ",").split(",") if name.strip()]
    if len(names) not in game.players:
        raise Refusal(f"{game.title} takes {game.players[0]} to {game.players[-1]} players, as in {example}.")
    if all(_is_computer(game, name) for name in names):
        raise Refusal("Name at least one person. To watch the computer play alone, use simulate --strategy computer.")
    for at, name in enumerate(names):
        if _is_computer(game, name):
            names[at] = seat_name(COMPUTER.name, names[:at])
        elif seat_name(name, names[:at]) != name:
            raise Refusal(f"Two players are called {name}. Give each a different name.")
    return names


def _must_match(saved: Match, game: AnyGame, names: Sequence[str], options: Mapping[str, str]) -> None:
    same_names = not names or list(map(plain_words, names)) == list(map(plain_words, saved.names))
    if (
        saved.game is not game
        or not same_names
        or not options.items() <= with_defaults(saved.game.options, saved.row.options).items()
    ):
        chosen = ", ".join(f"{key}={value}" for key, value in saved.row.options.items())
        raise Refusal(
            f"That database has a game of {saved.game.name} in progress for {','.join(saved.names)} ({chosen}). "
            "Give the same to carry on, or another --db for a new game."
        )
