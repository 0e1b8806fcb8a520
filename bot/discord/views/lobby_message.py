"""An open lobby's public message, with its buttons and menus."""

from discord import ButtonStyle

from bot.discord.markdown import escape
from bot.discord.mentions import addressed, user_at
from bot.discord.message import Message
from bot.discord.views.widgets import MENU_SIZE, Control, button, custom_id, menu, option
from bot.referee.core.match import Match
from bot.referee.tables.entry import is_invitation_only
from bot.referee.tables.lobby import EPISODE, lobby_options, players_and_length
from bot.referee.tables.seat_order import SEAT_ORDER
from config.durations import format_duration
from games.capabilities import HasComputerPlayer
from games.interface import seat_word
from games.options import with_defaults
from games.registry import GAMES


def open_lobby(match: Match) -> Message:
    game, row = match.game, match.row
    if match.imported:
        return _imported_lobby(match)
    options, episode = lobby_options(game), escape(f": {row.options[EPISODE]}") if EPISODE in row.options else ""
    chosen = with_defaults(options, row.options)  # a lobby can be older than an option
    lines = [
        f"**{escape(match.title)}{episode}**, for {game.players[0]} to {game.players[-1]} players. Tap Join to play.",
        f"> {escape(game.topics[0].text)}",
        "",
        f"Players: **{escape(', '.join(match.names))}**",
        f"-# Held by: {', '.join(_holder(match, seat) for seat in range(len(match.names)))}",
        *(f"{o.label}: **{chosen[o.key]}** ({o.values[chosen[o.key]]})" for o in options),
        *_deadlines(match),
        f"{escape(match.host_name)} is the host, and starts the game. "
        f"If nothing happens, this lobby closes <t:{row.expires_at}:R>.",
    ]
    buttons = [button("Join", custom_id("join", row.id, 0), ButtonStyle.primary), *_lobby_buttons(row.id)]
    changes = [
        option(f"{o.label}: {value}", f"{o.key}={value}", meaning)
        for o in options
        for value, meaning in o.values.items()
        if value != chosen[o.key]
    ]
    computer = []
    if isinstance(game, HasComputerPlayer):
        computer = [button("Add computer", custom_id("computer", row.id, len(match.computers)))]
        if match.computers:
            computer.append(button("Remove computer", custom_id("uncomputer", row.id)))
    rows = [
        buttons,
        [*computer, *_removal(match)],
        [menu("Host: change an option", custom_id("option", row.id), changes[:MENU_SIZE])],
    ]
    others = [option(one.title, one.name, players_and_length(one)) for one in GAMES.values() if one is not game]
    rows.append([menu("Host: change the game", custom_id("switch", row.id), others)])
    if row.options[SEAT_ORDER.key] == "listed" and len(match.names) > 1:
        players = [option(name, name) for name in match.names[1:]]
        rows.append([menu("Host: move a player to the top", custom_id("first", row.id), players)])
    return Message("\n".join(lines), rows)


def _holder(match: Match, seat: int) -> str:
    """Return who is really in a seat, whatever it is called."""
    if user := user_at(match, seat):
        return f"<@{user}>"
    return "a player by email" if match.has_person(seat) else "the computer"


def _removal(match: Match) -> list[Control]:
    has_guests = any(match.seats[seat].person != match.row.host for seat in match.people)
    return [button("Remove a player", custom_id("open", match.id, "remove", ""))] if has_guests else []


def _deadlines(match: Match) -> list[str]:
    deadline, then = (
        match.pace.deadline,
        "I make a safe move" if match.pace.moves_on_expiry else "I tell the moderators",
    )
    return [f"Deadline: **{format_duration(deadline)}** a turn, and then {then}"] if deadline else []


def _imported_lobby(match: Match) -> Message:
    row = match.row
    host = next(at for at, seat in enumerate(row.seats) if seat.person == row.host)
    hosting = f"<@{user}>" if (user := user_at(match, host)) else escape(match.names[host])
    lines = [
        f"**{escape(match.title)}**, imported at {match.imported}. Pick your seat from the menu.",
        *(
            f"**{escape(seat.name)}**: {'not taken' if seat.person == row.host else addressed(match, [at])}"
            for at, seat in enumerate(row.seats)
        ),
        *(["It is **invitation-only**."] if is_invitation_only(match) else []),
        f"{hosting} is the host, starts the game, and plays any seat that is not taken. "
        f"If nothing happens, this lobby closes <t:{row.expires_at}:R>.",
    ]
    seats = [option(name, seat_word(seat)) for seat, name in enumerate(match.names)]
    rows = [[menu("Take a seat", custom_id("seat", row.id), seats)], _lobby_buttons(row.id), _removal(match)]
    return Message("\n".join(lines), rows)


def _lobby_buttons(game: int) -> list[Control]:
    return [
        button("Leave", custom_id("leave", game)),
        button("Start", custom_id("start", game), ButtonStyle.success),
        button("Cancel", custom_id("cancel", game), ButtonStyle.danger),
        button("Pace", custom_id("pace", game)),
    ]
