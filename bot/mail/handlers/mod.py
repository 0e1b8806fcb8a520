"""What the host of a table that plays by mail can do as its moderator."""

import re

from bot.mail.context import MailContext
from bot.mail.handlers.arguments import first_word, number_in
from bot.mail.outbound.format import local_time, news_text
from bot.referee.moderation.actions import Confirmation, ModAction, Moderation, ModRequest
from bot.referee.moderation.interventions import End
from bot.referee.moderation.server import ServerAdmin
from bot.referee.tables.campaign_service import CampaignService
from games.refusals import Refusal
from games.vocabulary import Vocabulary, plain_words

DEEDS = Vocabulary("moderator's command", {word: (word,) for word in (*map(str, ModAction), "audit", "campaign")})
ENDS = Vocabulary("way to end", {str(how): (str(how),) for how in End})
MODERATING = [
    'Give a reason after "because". I ask you to confirm anything that cannot be taken back.',
    '"mod pause", "mod resume", "mod end", "mod end score", "mod end void", "mod rewind 57", "mod audit".',
    '"mod caretaker Ben"; "mod move Ben" for a safe move, or "mod move Ben: pass".',
    '"mod open Ben" and then "invite" replaces a player.',
    '"mod campaign" starts a new campaign, from a file if you attach one.',
]


async def moderate(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    if not caller.admin:
        whose = "its server's moderators do, in Discord" if match.row.table.destination else f"{match.host_name} does"
        raise Refusal(f"You do not moderate this table: {whose}.")
    if not plain_words(words):
        context.answer.say(*MODERATING)
        return
    words, *reason = re.split(r"(?i)\W*\b(?:because|reason:)\s*", words, maxsplit=1)
    (deed, rest), why = first_word(DEEDS, words), "".join(reason)
    if deed == "audit":
        zone = match.notification_settings(match.seats_of(caller)[0]).zone
        items = await ServerAdmin(context.referee).audit_log(caller, number_in(rest))
        context.answer.quote(*(f"{local_time(item.at, zone)}: {news_text(item, zone)}" for item in items))
        context.answer.offers = [f"mod audit before {item.id}" for item in items[-1:]]
        context.answer.say("" if items else "The audit log has nothing more.")
    elif deed == "campaign":
        file = context.file() if context.files else None
        _ask(
            context, await CampaignService(context.referee).ask_to_start(caller, match.row.table, file, why), "campaign"
        )
    elif deed == ModAction.REPLACE:
        raise Refusal('To replace a player, say "mod open" and their name, confirm that, and then invite the newcomer.')
    else:
        name, _, moves = rest.partition(":")
        if deed == ModAction.REWIND and number_in(rest) is None:
            raise Refusal('Give the number in the log of the first move to take back, as in "mod rewind 57".')
        seat = match.seat_called(name) if deed in (ModAction.OPEN, ModAction.CARETAKER, ModAction.MOVE) else 0
        details = ENDS.find(rest or End.ABANDON) if deed == ModAction.END else moves.strip()
        request = ModRequest(deed, match.id, why, seat, details, number=number_in(rest) or 0)
        _ask(context, await Moderation(context.referee).ask(caller, request), "step")


def _ask(context: MailContext, question: Confirmation | None, kind: str) -> None:
    if not question:
        context.answer.say("Done, and the table has been told.")
        return
    context.answer.stress(f"{question.text} To go ahead, reply to this mail within an hour.")
    context.answer.asks.append(f"confirm {kind} {question.id}")
    context.answer.offers = ["confirm and reshuffle", "confirm"] if question.may_reshuffle else ["confirm"]


async def confirm(context: MailContext, words: str) -> None:
    caller, match = await context.seated()
    if not (asked := [ask.split()[1:] for ask in context.asked or () if ask.startswith("confirm ")]):
        raise Refusal("That mail asked you to confirm nothing. Reply to the one that did.")
    if plain_words(words) not in ([], ["reshuffle"], ["and", "reshuffle"]):
        raise Refusal('Say "confirm", or for a rewind "confirm and reshuffle".')
    kind, number = asked[-1]
    if kind == "campaign":
        await CampaignService(context.referee).start(caller, match.row.table, int(number))
    else:
        await Moderation(context.referee).confirm(caller, int(number), bool(plain_words(words)))
    context.answer.say("Done, and the table has been told.")
    context.answer.position = True
