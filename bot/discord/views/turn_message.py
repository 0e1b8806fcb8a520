"""A game's public messages: a hand-off, a reminder, the result."""

from collections.abc import Iterable, Sequence

from discord import ButtonStyle

from bot.commands.profile import USUAL_SNOOZE
from bot.discord.markdown import escape, with_narration
from bot.discord.mentions import addressed, ago, users, when
from bot.discord.message import NO_PICTURE, Message, board_picture
from bot.discord.views.lobby_message import open_lobby
from bot.discord.views.menus import choice_label
from bot.discord.views.one_tap import move_rows
from bot.discord.views.widgets import Control, button, custom_id
from bot.records import Lock, Notice, Status
from bot.referee.core.match import NOT_RUNNING, Match
from bot.referee.delivery.notification import REMINDERS, Notification
from bot.referee.tables.campaigns import campaign_of
from bot.referee.tables.lobby import EPISODE
from bot.referee.timers.schedule import GAPS, expiry
from games.capabilities import HasOdds, HasOneTapMoves, HasShortcuts
from games.interface import Line
from games.text import listed

NEXT_GAME = "/game new opens another."
HAVE_BARE_FORM = (Notice.TURN, Notice.UPDATE, Notice.CLOSED, *REMINDERS)


def lobby(match: Match) -> Message:
    """Return the lobby's message, or what replaces it once the lobby has started or closed."""
    if match.status == Status.LOBBY:
        return open_lobby(match)
    started = f"**{escape(match.title)}**: Started with {escape(listed(match.names))}."
    return Message(started) if match.row.position else _closed(match)


def _questions(match: Match) -> list[str]:
    """Return a line for each thing to be decided, naming together those who are asked the same."""
    asked: dict[tuple[str, str], list[int]] = {}
    for seat, decision in match.decisions.items():
        asked.setdefault((decision.headline, decision.detail), []).append(seat)
    amended: dict[str, list[str]] = {}
    for seat, decision in match.decisions.items():
        if decision.amendment:
            amended.setdefault(decision.amendment, []).append(match.names[seat])
    lines = [
        f"**{addressed(match, who)}, {escape(title)}.** {escape(detail)}" for (title, detail), who in asked.items()
    ]
    return lines + [escape(f"For {listed(names)}: {amendment}") for amendment, names in amended.items()]


def _small_print(match: Match, now: int) -> list[str]:
    """Return the lines about deadlines, absences and open seats."""
    lines, seats = [], match.row.seats
    all_lapse = all(decision.lapses_to for decision in match.decisions.values())
    for seat, wait in match.row.waits.items():
        if (due := expiry(match, wait)) and (all_lapse or not match.decisions[seat].lapses_to):
            lines.append(f"With no answer, play goes on {ago(due)}." if all_lapse else f"The deadline is {ago(due)}.")
    for at, seat_held in enumerate(seats):
        name, until = escape(seat_held.name), match.notification_settings(at).away_until
        remarks = {
            f"{name} is away until {when(until)}.": until > now,
            f"{name} {seat_held.why_gone}.": seat_held.gone,
            f"A caretaker is playing for {name}.": seat_held.caretaker,
            f"{name}'s seat is open: /game join takes it.": seat_held.offered,
        }
        lines += (remark for remark, applies in remarks.items() if applies)
    if by_mail := [escape(seat.name) for seat in seats if seat.mail_only]:
        lines.append(f"By email: {listed(by_mail)}. To be heard there, use /say.")
    lines = [f"-# {line}" for line in dict.fromkeys(lines)]
    return (
        lines if (seat_next := match.up_next) is None else [f"{addressed(match, [seat_next])}, you are next.", *lines]
    )


def _quick_answers(match: Match) -> list[Control]:
    """Return buttons for the commonest answers, and for a move out of turn. All are grey, so none looks like advice."""
    answers = {
        custom_id("play", match.id, None, match.decision_id(decision.seat), answer.move): choice_label(answer)
        for decision in match.decisions.values()
        for answer in decision.quick_answers
    }
    if isinstance(match.game, HasShortcuts) and (aside := match.game.out_of_turn(match.view())):
        answers[custom_id("aside", match.id, aside.move)] = aside.label
    return [button(label, action) for action, label in answers.items()][:5]


def _next_in_campaign(match: Match) -> str | None:
    return carried.next_game if (carried := campaign_of(match)) else match.row.options.get(EPISODE)


def _how_to_go_on(match: Match) -> str:
    if _next_in_campaign(match):
        return "The campaign goes on when one of you taps Next."
    return f"That was game {match.id}. {NEXT_GAME}" if match.result else NEXT_GAME


def _campaign_buttons(match: Match) -> list[Control]:
    chronicle = button("Campaign", custom_id("campaign"))
    if due := _next_in_campaign(match):
        return [button(f"Next: {due}", custom_id("next", 0, match.game.name), ButtonStyle.primary), chronicle]
    return [chronicle] if campaign_of(match) else []


def _closed(match: Match) -> Message:
    content = f"**{escape(match.title)}**: {NOT_RUNNING[match.status]} {_how_to_go_on(match)}"
    return Message(content, [_campaign_buttons(match)])


def _after_the_end(match: Match) -> list[Control]:
    """Return a finished game's own buttons. A campaign has Next in place of Rematch."""
    rematch = button("Rematch", custom_id("open", match.id, "next", ""), ButtonStyle.primary)
    time_lapse = button("Time-lapse", custom_id("open", match.id, "timelapse", ""))
    return [] if not match.result else [time_lapse] if campaign_of(match) else [rematch, time_lapse]


async def table_buttons(match: Match) -> list[list[Control]]:
    board = button("Board", custom_id("board", match.id))
    if match.status != Status.PLAYING:
        return [
            [*_after_the_end(match), board, button("Log", custom_id("log", match.id, None))],
            _campaign_buttons(match),
        ]
    if Lock.PAUSE in match.row.locks:
        return [[board]]
    if match.row.paused:
        return [[button("Vote to resume", custom_id("motion", match.id, "resume", None), ButtonStyle.primary), board]]
    has_odds = isinstance(match.game, HasOdds) and match.game.shows_odds(match.row.options)
    return [
        [
            button("Take turn", custom_id("turn", match.id, match.stage), ButtonStyle.primary),
            board,
            button("Undo", custom_id("undo", match.id, match.row.entries)),
            *([button("Odds", custom_id("odds", match.id))] if has_odds else []),
            button("Help", custom_id("help", match.id)),
        ],
        *(await move_rows(match, game) if isinstance(game := match.game, HasOneTapMoves) else [_quick_answers(match)]),
    ]


async def state_of_play(
    match: Match, narration: Sequence[Line], now: int, calls: Iterable[int] = (), opening: str = ""
) -> Message:
    """Return the message that shows the board and who is awaited. It pings the seats in `calls`."""
    if match.row.position is None:
        return lobby(match)
    if result := match.result:
        everyone = ", ".join(dict.fromkeys(f"<@{user}>" for user in users(match, range(len(match.names)))))
        recap = map(escape, match.game.recap(match.position, match.names))
        above = [f"**{escape(result.summary)}**", *recap, f"{everyone} {_how_to_go_on(match)}".strip()]
        narration = [line for line in narration if line.text != result.summary]
    elif match.status != Status.PLAYING:
        above = [f"{NOT_RUNNING[match.status]} {_how_to_go_on(match)}"]
    else:
        asked = _questions(match) if match.people else ["**Nobody is playing, so the game waits for a player.**"]
        above = [f"**{match.why_paused}**"] if match.row.paused else [*asked, *_small_print(match, now)]
    picture = await board_picture(match, match.picture)
    content = with_narration([opening, *above] if opening else above, narration, () if picture else [NO_PICTURE])
    return Message(content, await table_buttons(match), picture, users(match, calls))


def _opening(notification: Notification) -> str:
    if notification.kind == Notice.HALFWAY:
        return "You have not finished, and the table is still waiting for you."
    if notification.kind not in REMINDERS:
        return ""
    waits = [notification.match.row.waits[seat] for seat in notification.calls]
    last = " This is the last reminder." if all(wait.reminders >= len(GAPS) for wait in waits) else ""
    table = f"**{escape(name)}**" if (name := notification.match.row.name) else "the table"
    return f"Reminder: {table} began waiting for you <t:{min(wait.since for wait in waits)}:R>.{last}"


async def written(notification: Notification) -> Message:
    """Return the public message for a notification."""
    match = notification.match
    if notification.kind == Notice.LOBBY:
        return lobby(match)
    calls, seat = list(notification.calls), match.up_next if notification.kind == Notice.TURN else None
    if seat is not None and match.notification_settings(seat).reachable_at(notification.now) == notification.now:
        calls.append(seat)
    message = await state_of_play(match, notification.narration, notification.now, calls, _opening(notification))
    if notification.kind in REMINDERS:
        message.rows.append([button("Snooze", custom_id("snooze", match.id, USUAL_SNOOZE))])
    return message


def bare(notification: Notification, why: str) -> Message:
    """Return a turn message for when the usual one fails. It needs no rules, and has no name for a filter to block."""
    match, playing = notification.match, notification.match.status == Status.PLAYING
    who = ", ".join(f"<@{user}>" for user in users(match, match.row.waits if playing else notification.calls))
    if not playing:
        standing = f"{who} **{NOT_RUNNING[match.status]}**".strip()
    elif match.row.paused:
        standing = f"**{match.why_paused}**"
    else:
        standing = f"**The game is waiting for {who or 'a player by email'}.** /move brings up the buttons."
    return Message(f"{standing}\n-# {why}", pings=users(match, notification.calls))
