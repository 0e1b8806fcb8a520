"""Orders, tries and notes at the terminal."""

from pathlib import Path

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee, Report
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders
from bot.referee.play.preview_service import Previews
from bot.terminal import files
from bot.terminal.output import say
from games.interface import Menu
from games.text import listed


async def attend(
    referee: Referee, caller: Caller, match: Match, command: str, words: str, picture: Path | None
) -> Report | None:
    """Returns a report if the game moved on."""
    orders, game = Orders(referee), match.id
    if command == "try":
        await _try(referee, caller, match, await Previews(referee).whole_line(caller, game, words), picture)
    elif command.startswith("note"):
        notes = await Notes(referee).notes(caller, game, words)
        say("\n".join(f"{caller.name}'s note: {text}" for text in notes.values()) or f"{caller.name} has no notes.")
    elif words or command == "queue":
        report = await (orders.queue if command == "queue" else orders.typed)(caller, game, words)
        if report.match.row.entries > match.row.entries:
            return report
        say(f"{caller.name}: {report.remark}")
    else:
        standing = enumerate(await orders.standing(caller, game), 1)
        say("\n".join(f"{number:>4} {order.summary}" for number, order in standing) or f"{caller.name} has no orders.")
    return None


async def _try(referee: Referee, caller: Caller, match: Match, moves: str, picture: Path | None) -> None:
    tried, _ = await Previews(referee).preview(caller, match.id, moves)
    say(f"Only a try, for {match.names[tried.seat]}{f', at {tried.later}' * bool(tried.later)}. Nothing is played.")
    for text in filter(None, (*(line.text for line in tried.narration), tried.remark)):
        say(f"  {text}")
    if tried.menu and tried.menu.numbered:
        list_numbered(tried.menu)
    elif tried.menu:
        say(f"  Next: {listed((choice.move for choice in tried.menu.choices), 'or', most=16)}")
    if picture:
        subject = tried.menu.picture if tried.menu and tried.menu.numbered else ""
        files.write_picture(picture, match.game, tried.shown.position, match.names, subject)


def list_numbered(menu: Menu) -> None:
    say(f"{menu.question} Type a number.")
    for number, choice in enumerate(menu.choices, 1):
        say(f"{number:>4} {choice.label} ({choice.detail})" if choice.detail else f"{number:>4} {choice.label}")


async def pass_on_tidings(referee: Referee, match: Match) -> None:
    for seat in match.people:
        for text in await Notes(referee).take_notices(match, [seat]):
            say(f"For {match.names[seat]}: {text}")
