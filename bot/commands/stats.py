"""A person's games, wins and usual time to move, and the server's table."""

from bot.commands.context import Context
from bot.commands.registry import Group, command
from bot.commands.reply import Item, Reply, Strong, Suggestion
from bot.referee.past.results import statistics_server
from bot.referee.past.statistics import PersonStatistics, Statistics
from config.durations import DAY, HOUR, MINUTE
from games.refusals import Refusal
from games.registry import GAMES
from games.text import counted, listed
from games.vocabulary import squashed
from storage.results import Category, Total

UNITS = {"day": DAY, "hour": HOUR, "minute": MINUTE}
HIDING = {"hide": True, "show": False}


@command(
    "stats",
    Group.YOU,
    "Show games, wins and usual time to move, and the server's table",
    usage="[PLAYER, hide or show]",
    aliases=("statistics",),
    repeatable=True,
)
async def stats(context: Context, words: str) -> Reply:
    statistics, caller = Statistics(context.referee), context.caller
    if squashed(words) in HIDING:
        await statistics.set_hidden(caller, HIDING[squashed(words)])
    if squashed(words) in (*HIDING, "me") or not words.strip():
        return await show_stats(context, caller.account, caller.name)
    match = await context.match()
    seat = match.seat_called(words)
    if not match.has_person(seat):
        raise Refusal(f"No person holds {match.names[seat]}'s seat, so it has no statistics.")
    return await show_stats(context, match.seats[seat].accounts[0], match.names[seat])


async def show_stats(context: Context, account: str, name: str) -> Reply:
    """Return this account's statistics in the server at hand or, away from any, in the games that have no channel."""
    statistics, server = Statistics(context.referee), await _server(context)
    found = await statistics.of(context.caller, account, server)
    reply = Reply().stress(f"{name}'s games in this server" if server else f"{name}'s games").say(*_own_lines(found))
    if server and (leaders := await statistics.table(server)):
        reply.stress("The server's table")
        reply.quote(*(Item(place, f"{one.name}: {_figures(one)}") for place, one in enumerate(leaders, 1)))
    if found.own and found.hidden:
        reply.aside("Your statistics are hidden from everybody else, and you are left out of the server's table.")
        return reply.suggest(Suggestion("Show mine to others", "stats", "show"))
    return reply.suggest(Suggestion("Hide mine from others", "stats", "hide")) if found.own else reply


async def _server(context: Context) -> str:
    match = await context.match_if_any()
    return statistics_server(match) if match else context.caller.server or ""


def _own_lines(found: PersonStatistics) -> list[str | tuple[str, ...]]:
    if found.hidden and not found.own:
        return ["They have chosen to hide their statistics."]
    counted_games = [one for one in found.totals if one.category == Category.COUNTED]
    lines: list[str | tuple[str, ...]] = [
        (Strong(GAMES[one.kind].title), f": {_figures(one)}")
        for one in sorted(counted_games, key=lambda one: -one.games)
    ]
    if not lines:
        lines.append("No game with other people has been played to its end yet.")
    for category in Category:
        if category != Category.COUNTED and (apart := [one for one in found.totals if one.category == category]):
            lines.append(f"Kept apart, {category}: {listed(_kept_apart(one) for one in apart)}.")
    return lines


def _kept_apart(total: Total) -> str:
    # An importer holds every seat that nobody takes, so an imported game's win may be nobody's here.
    won = f" ({total.wins} won)" if total.category == Category.SOLO else ""
    return f"{counted(total.games, 'game')} of {GAMES[total.kind].title}{won}"


def _figures(total: Total) -> str:
    pace = "" if total.seconds is None else f", usually moves in {roughly(total.seconds)}"
    return f"{counted(total.wins, 'win')} in {counted(total.games, 'game')}{pace}."


def roughly(seconds: int) -> str:
    """Return a length of time in the largest unit that it holds twice, or else in minutes."""
    unit = next((unit for unit, length in UNITS.items() if seconds >= 2 * length), "minute")
    return counted(round(seconds / UNITS[unit]), unit) if seconds >= UNITS["minute"] else "under a minute"
