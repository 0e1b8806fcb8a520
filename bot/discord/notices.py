"""The public messages: the lobby, a hand-off, a reminder."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle

from bot.discord.announcements import SNOOZE
from bot.discord.choices import choice_label
from bot.discord.controls import MENU_SIZE, Control, button, menu, option, tap
from bot.discord.mentions import addressed, ago, user_at, users, when
from bot.discord.message import NO_PICTURE, Message, board_picture
from bot.discord.text import safe, with_account
from bot.referee.campaigns import campaign_of
from bot.referee.letters import REMINDERS, Letter
from bot.referee.lobby import EPISODE, SEAT_ORDER, lobby_options
from bot.referee.sitting import NOT_RUNNING, PAUSED, Sitting
from bot.referee.timetable import GAPS, expiry
from config.durations import spelt_duration
from games.extras import HasComputerPlayer, HasOdds
from games.interface import Line, seat_word
from games.options import with_defaults
from games.prose import listed
from storage.games import Status
from storage.outbox import Notice

NEXT_GAME = "/game new opens another."
PAST_STAGE = "past"
HAVE_BARE_FORM = (Notice.TURN, Notice.UPDATE, *REMINDERS)


def lobby(sitting: Sitting) -> Message:
    game, row = sitting.game, sitting.row
    if sitting.status != Status.LOBBY:
        started = f"**{game.title}**: Started with {safe(listed(sitting.names))}."
        return Message(started) if row.position else _closed(sitting)
    if sitting.imported:
        return _imported_lobby(sitting)
    options, episode = lobby_options(game), safe(f": {row.options[EPISODE]}") if EPISODE in row.options else ""
    chosen = with_defaults(options, row.options)  # a lobby can be older than an option
    lines = [
        f"**{game.title}{episode}**, for {game.players[0]} to {game.players[-1]} players. Tap Join to play.",
        f"> {safe(game.topics[0].text)}",
        "",
        f"Players: **{safe(', '.join(sitting.names))}**",
        *(f"{o.label}: **{chosen[o.key]}** ({o.values[chosen[o.key]]})" for o in options),
        *_deadlines(sitting),
        f"{safe(sitting.host_name)} is the host, and starts the game. Left alone, this closes <t:{row.expires_at}:R>.",
    ]
    buttons = [button("Join", tap("join", row.id, 0), ButtonStyle.primary), *_lobby_buttons(row.id)]
    changes = [
        option(f"{o.label}: {value}", f"{o.key}={value}", meaning)
        for o in options
        for value, meaning in o.values.items()
        if value != chosen[o.key]
    ]
    computer = []
    if isinstance(game, HasComputerPlayer):
        computer = [button("Add computer", tap("computer", row.id, len(sitting.computers)))]
        computer += [button("Remove computer", tap("uncomputer", row.id))] * bool(sitting.computers)
    rows = [buttons, computer, [menu("Host: change an option", tap("option", row.id), changes[:MENU_SIZE])]]
    if row.options[SEAT_ORDER.key] == "listed" and len(sitting.names) > 1:
        players = [option(name, name) for name in sitting.names[1:]]
        rows.append([menu("Host: move a player to the top", tap("first", row.id), players)])
    return Message("\n".join(lines), rows)


def _deadlines(sitting: Sitting) -> list[str]:
    deadline, then = (
        sitting.pace.deadline,
        "I make a safe move" if sitting.pace.moves_on_expiry else "I tell the moderators",
    )
    return [f"Deadline: **{spelt_duration(deadline)}** a turn, and then {then}"] if deadline else []


def _imported_lobby(sitting: Sitting) -> Message:
    row = sitting.row
    host = next(at for at, seat in enumerate(row.seats) if seat.person == row.host)
    hosting = f"<@{user}>" if (user := user_at(sitting, host)) else safe(sitting.names[host])
    lines = [
        f"**{sitting.game.title}**, imported at {sitting.imported}. Pick your seat from the menu.",
        *(
            f"**{safe(seat.name)}**: {'not taken' if seat.person == row.host else addressed(sitting, [at])}"
            for at, seat in enumerate(row.seats)
        ),
        f"{hosting} is the host, starts the game, and plays any seat that is not taken. "
        f"Left alone, this closes <t:{row.expires_at}:R>.",
    ]
    seats = [option(name, seat_word(seat)) for seat, name in enumerate(sitting.names)]
    return Message("\n".join(lines), [[menu("Take a seat", tap("seat", row.id), seats)], _lobby_buttons(row.id)])


def _lobby_buttons(game: int) -> list[Control]:
    return [
        button("Leave", tap("leave", game)),
        button("Start", tap("start", game), ButtonStyle.success),
        button("Cancel", tap("cancel", game), ButtonStyle.danger),
        button("Pace", tap("pace", game)),
    ]


def _questions(sitting: Sitting) -> list[str]:
    """A line for each thing to be decided, naming together those who are asked the same."""
    asked: dict[tuple[str, str], list[int]] = {}
    for seat, decision in sitting.decisions.items():
        asked.setdefault((decision.headline, decision.detail), []).append(seat)
    amended: dict[str, list[str]] = {}
    for seat, decision in sitting.decisions.items():
        if decision.amendment:
            amended.setdefault(decision.amendment, []).append(sitting.names[seat])
    lines = [f"**{addressed(sitting, who)}, {safe(title)}.** {safe(detail)}" for (title, detail), who in asked.items()]
    return lines + [safe(f"For {listed(names)}: {amendment}") for amendment, names in amended.items()]


def _small_print(sitting: Sitting, now: int) -> list[str]:
    lines, seats = [], sitting.row.seats
    all_lapse = all(decision.lapses_to for decision in sitting.decisions.values())
    for seat, wait in sitting.row.waits.items():
        if (due := expiry(sitting, wait)) and (all_lapse or not sitting.decisions[seat].lapses_to):
            lines.append(f"This closes by itself {ago(due)}." if all_lapse else f"The deadline is {ago(due)}.")
    for at, seat_held in enumerate(seats):
        name, until = safe(seat_held.name), sitting.habits(at).away_until
        lines += [f"{name} is away until {when(until)}."] * (until > now)
        lines += [f"{name} {seat_held.why_gone}."] * seat_held.gone
        lines += [f"A caretaker is playing for {name}."] * seat_held.caretaker
        lines += [f"{name}'s seat is open: /game join takes it."] * seat_held.offered
    if by_mail := [safe(seat.name) for seat in seats if seat.mail_only]:
        lines.append(f"By email: {listed(by_mail)}. To be heard there, use /say.")
    lines = [f"-# {line}" for line in dict.fromkeys(lines)]
    return (
        lines
        if (seat_next := sitting.up_next) is None
        else [f"{addressed(sitting, [seat_next])}, you are next.", *lines]
    )


def _quick_answers(sitting: Sitting) -> list[Control]:
    """Buttons for the commonest answers. They are grey, so that none looks like advice."""
    answers = {
        tap("play", sitting.id, None, sitting.decision_id(decision.seat), answer.move): choice_label(answer)
        for decision in sitting.decisions.values()
        for answer in decision.quick_answers
    }
    return [button(label, action) for action, label in answers.items()][:5]


def _next_in_campaign(sitting: Sitting) -> str | None:
    return carried.next_game if (carried := campaign_of(sitting)) else sitting.row.options.get(EPISODE)


def _way_on(sitting: Sitting) -> str:
    return "The campaign goes on when one of you taps Next." if _next_in_campaign(sitting) else NEXT_GAME


def _campaign_buttons(sitting: Sitting) -> list[Control]:
    chronicle = button("Campaign", tap("campaign"))
    if due := _next_in_campaign(sitting):
        return [button(f"Next: {due}", tap("next", 0, sitting.game.name), ButtonStyle.primary), chronicle]
    return [chronicle] if campaign_of(sitting) else []


def _closed(sitting: Sitting) -> Message:
    content = f"**{sitting.game.title}**: {NOT_RUNNING[sitting.status]} {_way_on(sitting)}"
    return Message(content, [_campaign_buttons(sitting)])


def table_buttons(sitting: Sitting) -> list[list[Control]]:
    board = button("Board", tap("board", sitting.id))
    if sitting.status != Status.PLAYING:
        return [[board, button("Log", tap("log", sitting.id, None))], _campaign_buttons(sitting)]
    if sitting.row.paused:
        return [[button("Vote to resume", tap("motion", sitting.id, "resume", None), ButtonStyle.primary), board]]
    has_odds = isinstance(sitting.game, HasOdds) and sitting.game.shows_odds(sitting.row.options)
    return [
        [
            button("Take turn", tap("turn", sitting.id, sitting.stage), ButtonStyle.primary),
            board,
            button("Undo", tap("undo", sitting.id, sitting.row.entries)),
            *[button("Odds", tap("odds", sitting.id))] * has_odds,
            button("Help", tap("help", sitting.id)),
        ],
        _quick_answers(sitting),
    ]


async def state_of_play(
    sitting: Sitting, account: Sequence[Line], now: int, calls: Iterable[int] = (), opening: str = ""
) -> Message:
    if sitting.row.position is None:
        return lobby(sitting)
    if result := sitting.result:
        everyone = ", ".join(dict.fromkeys(f"<@{user}>" for user in users(sitting, range(len(sitting.names)))))
        above = [f"{everyone} **{safe(result.summary)}** {_way_on(sitting)}"]
        account = [line for line in account if line.text != result.summary]
    elif sitting.status != Status.PLAYING:
        above = [f"{NOT_RUNNING[sitting.status]} {_way_on(sitting)}"]
    else:
        asked = _questions(sitting) if sitting.people else ["**Nobody is playing, so the game waits for a player.**"]
        above = [f"**{PAUSED}**"] if sitting.row.paused else [*asked, *_small_print(sitting, now)]
    picture = await board_picture(sitting, sitting.picture)
    content = with_account([opening, *above] if opening else above, account, () if picture else [NO_PICTURE])
    return Message(content, table_buttons(sitting), picture, users(sitting, calls))


def _opening(letter: Letter) -> str:
    if letter.kind == Notice.HALFWAY:
        return "You have not finished, and the table is still waiting for you."
    if letter.kind not in REMINDERS:
        return ""
    waits = [letter.sitting.row.waits[seat] for seat in letter.calls]
    last = " This is the last reminder." * all(wait.reminders >= len(GAPS) for wait in waits)
    return f"Reminder: the table began waiting for you <t:{min(wait.since for wait in waits)}:R>.{last}"


async def written(letter: Letter) -> Message:
    sitting = letter.sitting
    if letter.kind == Notice.LOBBY:
        return lobby(sitting)
    if letter.kind == Notice.CLOSED:
        return _closed(sitting)
    calls, seat = list(letter.calls), sitting.up_next if letter.kind == Notice.TURN else None
    if seat is not None and sitting.habits(seat).reachable_at(letter.now) == letter.now:
        calls.append(seat)
    message = await state_of_play(sitting, letter.account, letter.now, calls, _opening(letter))
    if letter.kind in REMINDERS:
        message.rows.append([button("Snooze", tap("snooze", sitting.id, SNOOZE))])
    return message


def bare(letter: Letter, why: str) -> Message:
    """When the usual one fails. It asks nothing of the rules, and has no name in it for a filter to object to."""
    sitting, playing = letter.sitting, letter.sitting.status == Status.PLAYING
    who = ", ".join(f"<@{user}>" for user in users(sitting, sitting.row.waits if playing else letter.calls))
    if not playing:
        standing = f"{who} **{NOT_RUNNING[sitting.status]}**".strip()
    elif sitting.row.paused:
        standing = f"**{PAUSED}**"
    else:
        standing = f"**The game is waiting for {who or 'a player by email'}.** /move brings up the buttons."
    return Message(f"{standing}\n-# {why}", pings=users(sitting, letter.calls))


def superseded(letter: Letter) -> Message:
    """What is left of a turn message once there is a newer one. Its buttons show the present, and play nothing."""
    sitting, reminded = letter.sitting, letter.kind in REMINDERS
    heading = "There is a reminder below." if reminded else "The game has moved on. See below."
    buttons = [
        button("Take turn", tap("turn", sitting.id, sitting.stage if reminded else PAST_STAGE)),
        button("Board", tap("board", sitting.id)),
    ]
    return Message(with_account([f"-# {heading}"], letter.earlier_account), [buttons])
