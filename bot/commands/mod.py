"""A moderator's commands. A new one can be declared by itself, under a name such as "mod ban"."""

import re

from bot.commands.arguments import first_word, number_in
from bot.commands.context import Context
from bot.commands.registry import ANYTHING, Group, Right, command
from bot.commands.reply import Pending, Reply, Suggestion, Time
from bot.records import Table
from bot.referee.moderation.actions import ModAction, Moderation, ModRequest
from bot.referee.moderation.interventions import End
from bot.referee.moderation.server import ServerAdmin
from bot.referee.tables.campaign_service import LARGEST_CAMPAIGN_FILE, CampaignService
from games.refusals import Refusal
from games.vocabulary import Vocabulary, plain_words

ACTIONS = Vocabulary("moderator's command", {str(action): (str(action),) for action in ModAction})
ABOUT_A_SEAT = (ModAction.OPEN, ModAction.CARETAKER, ModAction.MOVE, ModAction.REMOVE, ModAction.RESTORE)
ENDS = Vocabulary("way to end", {str(how): (str(how),) for how in End})
HELP = [
    'Give a reason after "because". I ask you to confirm anything that cannot be taken back.',
    '"mod pause", "mod resume", "mod end", "mod end score", "mod end void", "mod rewind 57", "mod audit".',
    '"mod caretaker Ben"; "mod move Ben" for a safe move, or "mod move Ben: pass".',
    '"mod open Ben" and then "invite" replaces a player. "mod restore Ben" gives the seat back.',
    '"mod remove Ben" takes a player out of the game, until you invite them again.',
    '"mod campaign" starts a new campaign, from a file if you attach one.',
]


def _with_reason(words: str) -> tuple[str, str]:
    words, *reason = re.split(r"(?i)\W*\b(?:because|reason:)\s*", words, maxsplit=1)
    return words, "".join(reason)


def done(context: Context) -> Reply:
    return Reply().say(f"Done, and the table has been told. It is in {context.spell('mod audit')}.")


@command("mod", Group.TABLE, "For moderators: pause, rewind or end the game", usage="[ACTION]", right=Right.MODERATOR)
async def moderate(context: Context, words: str) -> Reply:
    if not plain_words(words):
        return Reply().say(*HELP)
    match, (words, reason) = await context.match(), _with_reason(words)
    action, rest = first_word(ACTIONS, words)
    name, _, moves = rest.partition(":")
    if action == ModAction.REPLACE:
        raise Refusal('To replace a player, say "mod open" and their name, confirm that, and then invite the newcomer.')
    if action == ModAction.REWIND and number_in(rest) is None:
        raise Refusal('Give the number in the log of the first move to take back, as in "mod rewind 57".')
    seat = match.seat_called(name) if action in ABOUT_A_SEAT else 0
    details = ENDS.find(rest or End.ABANDON) if action == ModAction.END else moves.strip()
    return await ask(context, ModRequest(action, match.id, reason, seat, details, number=number_in(rest) or 0))


async def ask(context: Context, request: ModRequest) -> Reply:
    """Carry out a moderator's request or, if it cannot be taken back, ask them to confirm it."""
    question = await Moderation(context.referee).ask(context.caller, request)
    return Reply(pending=Pending(question)).say(question.text) if question else done(context)


async def confirm(context: Context, number: int, reshuffle: bool) -> Reply:
    await Moderation(context.referee).confirm(context.caller, number, reshuffle)
    return done(context)


@command("mod audit", Group.TABLE, takes=ANYTHING, right=Right.MODERATOR)
async def audit(context: Context, words: str) -> Reply:
    match = await context.match()
    zone = next((match.notification_settings(seat).zone for seat in match.seats_of(context.caller)), "UTC")
    if not (items := await ServerAdmin(context.referee).audit_log(context.caller, number_in(words))):
        return Reply().say("The audit log has nothing more.")
    reply = Reply().quote(*((Time(item.at, zone), f": {item.named_text}{item.suffix}") for item in items))
    return reply.suggest(Suggestion("Earlier", "mod audit", f"before {items[-1].id}"))


@command("mod campaign", Group.TABLE, takes=ANYTHING, right=Right.MODERATOR)
async def campaign(context: Context, words: str) -> Reply:
    return await ask_for_campaign(context, (await context.match()).row.table, _with_reason(words)[1])


async def ask_for_campaign(context: Context, table: Table, reason: str) -> Reply:
    """Start a new campaign, from any attached file. If it would replace one, ask for confirmation first."""
    try:
        file = await context.attachment(LARGEST_CAMPAIGN_FILE, "It is far larger than a campaign file may be.")
        question = await CampaignService(context.referee).ask_to_start(context.caller, table, file, reason)
    except Refusal as refusal:
        raise Refusal(f"No campaign was set up. {context.explain(refusal)}") from None
    return Reply(pending=Pending(question, is_campaign=True)).say(question.text) if question else _ready(context, table)


async def confirm_campaign(context: Context, table: Table, number: int) -> Reply:
    await CampaignService(context.referee).start(context.caller, table, number)
    return _ready(context, table)


def _ready(context: Context, table: Table) -> Reply:
    first_game = context.spell("new", "game:Pandemic Legacy") if table.destination else context.spell("next")
    return Reply().say(f"Done: the campaign is set up at this table. To open its first game, use {first_game}.")
