"""Taking a move back, and advice on a refused or unfinished one. Front ends call `Referee.move` themselves."""

from collections.abc import Callable

from bot.commands.context import Context
from bot.commands.registry import Group, command
from bot.commands.reply import Reply, Suggestion
from bot.records import Purpose
from bot.referee.core.jobs import compute
from bot.referee.core.match import Match
from bot.referee.core.referee import NeedsConsent
from bot.referee.play.orders import suggest_alternative
from bot.referee.play.shortlists import shortlist_for
from games.interface import Menu
from games.refusals import Refusal

ANSWERED_BY = {Purpose.ORDER: "orders", Purpose.TRY: "try"}
"""The command for a line that was sent as a move, but answers a question about an order or a try."""
ADVICE = {
    "order": ("If you meant a standing order", "orders"),
    "queue": ("To have it played when your turn comes", "queue"),
}


async def with_advice(context: Context, match: Match, line: str, refusal: Refusal) -> Refusal:
    """Return a move's refusal, adding advice if the line would work as a standing order or a queued move."""
    if not (alternative := await compute(suggest_alternative, match, context.caller, line, refusal)):
        return refusal
    purpose, name = ADVICE[alternative]
    return refusal.followed_by(f"{purpose}, put {context.spell(name)} before it.")


async def with_shortlist(reply: Reply, match: Match, menu: Menu, as_typed: Callable[[str], str] = str) -> Reply:
    """Add the best few whole moves behind a menu, for a front end in which they are typed.

    `as_typed` adds any words that keep a move to a copy of the game.
    """
    for seat in match.decisions:
        choices, note = await shortlist_for(match, seat, menu)
        if note:
            reply.say(note).quote(*(f'"{as_typed(choice.move)}": {choice.label}' for choice in choices))
    return reply


@command(
    "undo",
    Group.PLAY,
    "Take back your last move, until cards are revealed or somebody else moves",
    takes=r"(that|it|((my|the|that)\s+)?(last\s+)?(move|action)|last)?(,?\s*please)?",
    phrase="take (that |it )?back",
)
async def undo(context: Context, _: str = "", at_entry: int | None = None) -> Reply:
    """Take back the caller's last move. With `at_entry`, only if that is still the last entry in the log."""
    match = await context.match()
    try:
        return Reply(report=await context.referee.undo(context.caller, match.id, at_entry))
    except NeedsConsent as refusal:
        return Reply(refusal=refusal, position=True).suggest(Suggestion("Ask the table to undo it", "vote", "undo"))
    except Refusal as refusal:
        return Reply(refusal=refusal, position=True)
