"""What the host of a table that plays by mail can do as its moderator."""

import re

from bot.mail.arguments import first_word, number_in
from bot.mail.visit import Visit
from bot.mail.wording import local_time, news_text
from bot.referee.moderation import Deed, Moderation, Question, Request
from bot.referee.oversight import Oversight
from bot.referee.rulings import End
from bot.referee.stories import Stories
from games.refusals import Refusal
from games.vocabulary import Vocabulary, plain_words

DEEDS = Vocabulary("moderator's command", {word: (word,) for word in (*map(str, Deed), "audit", "campaign")})
ENDS = Vocabulary("way to end", {str(how): (str(how),) for how in End})
MODERATING = [
    'Give a reason after "because". I ask you to confirm anything that cannot be taken back.',
    '"mod pause", "mod resume", "mod end", "mod end score", "mod end void", "mod rewind 57", "mod audit".',
    '"mod caretaker Ben"; "mod move Ben" for a safe move, or "mod move Ben: pass".',
    '"mod open Ben" and then "invite" replaces a player.',
    '"mod campaign" starts a new campaign, from a file if you attach one.',
]


async def moderate(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    if not caller.admin:
        whose = (
            "its server's moderators do, in Discord" if sitting.row.table.destination else f"{sitting.host_name} does"
        )
        raise Refusal(f"You do not moderate this table: {whose}.")
    if not plain_words(words):
        visit.answer.say(*MODERATING)
        return
    words, *reason = re.split(r"(?i)\W*\b(?:because|reason:)\s*", words, maxsplit=1)
    (deed, rest), why = first_word(DEEDS, words), "".join(reason)
    if deed == "audit":
        zone = sitting.habits(sitting.seats_of(caller)[0]).zone
        items = await Oversight(visit.referee).audit_log(caller, number_in(rest))
        visit.answer.quote(*(f"{local_time(item.at, zone)}: {news_text(item, zone)}" for item in items))
        visit.answer.offers = [f"mod audit before {item.id}" for item in items[-1:]]
        visit.answer.say("" if items else "The audit log has nothing more.")
    elif deed == "campaign":
        file = visit.file() if visit.files else None
        _ask(visit, await Stories(visit.referee).ask_to_start(caller, sitting.row.table, file, why), "campaign")
    elif deed == Deed.REPLACE:
        raise Refusal('To replace a player, say "mod open" and their name, confirm that, and then invite the newcomer.')
    else:
        name, _, moves = rest.partition(":")
        if deed == Deed.REWIND and number_in(rest) is None:
            raise Refusal('Give the number in the log of the first move to take back, as in "mod rewind 57".')
        seat = sitting.seat_called(name) if deed in (Deed.OPEN, Deed.CARETAKER, Deed.MOVE) else 0
        details = ENDS.find(rest or End.ABANDON) if deed == Deed.END else moves.strip()
        request = Request(deed, sitting.id, why, seat, details, number=number_in(rest) or 0)
        _ask(visit, await Moderation(visit.referee).ask(caller, request), "step")


def _ask(visit: Visit, question: Question | None, kind: str) -> None:
    if not question:
        visit.answer.say("Done, and the table has been told.")
        return
    visit.answer.stress(f"{question.text} To go ahead, reply to this mail within an hour.")
    visit.answer.asks.append(f"confirm {kind} {question.id}")
    visit.answer.offers = ["confirm and reshuffle", "confirm"] if question.may_reshuffle else ["confirm"]


async def confirm(visit: Visit, words: str) -> None:
    caller, sitting = await visit.seated()
    if not (asked := [ask.split()[1:] for ask in visit.asked or () if ask.startswith("confirm ")]):
        raise Refusal("That mail asked you to confirm nothing. Reply to the one that did.")
    if plain_words(words) not in ([], ["reshuffle"], ["and", "reshuffle"]):
        raise Refusal('Say "confirm", or for a rewind "confirm and reshuffle".')
    kind, number = asked[-1]
    if kind == "campaign":
        await Stories(visit.referee).start(caller, sitting.row.table, int(number))
    else:
        await Moderation(visit.referee).confirm(caller, int(number), bool(plain_words(words)))
    visit.answer.say("Done, and the table has been told.")
    visit.answer.position = True
