"""What /mod and its buttons do. The referee checks the rights."""

from collections.abc import Callable
from dataclasses import replace

from discord import Attachment, ButtonStyle

from bot.discord import mentions
from bot.discord.announcements import told
from bot.discord.controls import button, tap
from bot.discord.labels import seat_named
from bot.discord.mentions import ago, mentions_as_seats, when
from bot.discord.message import Message
from bot.discord.text import LONGEST_MESSAGE, clipped, length, pages, safe
from bot.discord.visit import Visit
from bot.referee.moderation import Moderation, Request
from bot.referee.oversight import PAGE, Changes, Oversight
from bot.referee.rights import must_moderate
from bot.referee.sitting import Sitting
from bot.referee.stories import LARGEST_CAMPAIGN_FILE, Stories
from games.prose import counted, listed
from games.refusals import Refusal
from storage.games import Status, Table

CAMPAIGN_READY = "The campaign is set up in this channel. To open its first game: /game new game:Pandemic Legacy."
DONE = "Done. The table has been told, and it is in /mod audit."


async def sitting_for(visit: Visit, game: int | None) -> Sitting:
    return await Moderation(visit.referee).sitting(visit.caller, game, visit.place)


async def ask(visit: Visit, request: Request, player: str = "", check: Callable[[], None] = lambda: None) -> None:
    """`check` is for the command's own arguments, and comes after the rights."""
    sitting = await sitting_for(visit, request.game)
    check()
    seat = seat_named(sitting, player) if player else 0
    words = request.words if request.account else mentions_as_seats(sitting, request.words)
    request = replace(request, game=sitting.id, seat=seat, words=words)
    if not (question := await Moderation(visit.referee).ask(visit.caller, request)):
        await visit.say(DONE)
        return
    labels = (
        {"reshuffle": "Rewind and reshuffle", "": "Rewind, same cards"} if question.may_reshuffle else {"": "Confirm"}
    )
    buttons = [button(label, tap("confirm", 0, question.id, how), ButtonStyle.danger) for how, label in labels.items()]
    heading = f"**Game {sitting.id}, {safe(sitting.game.title)}** in {mentions.channel(sitting.row.table.place)}"
    await visit.show(Message(clipped(f"{heading}\n{safe(question.text)}", LONGEST_MESSAGE), [buttons]))


async def confirm(visit: Visit, number: int, reshuffle: bool) -> None:
    await Moderation(visit.referee).confirm(visit.caller, number, reshuffle)
    await visit.say(DONE)


async def relocate(visit: Visit, game: int | None, to: int | None, reason: str) -> None:
    sitting, place = await sitting_for(visit, game), mentions.known_as(to) if to else visit.place
    await Moderation(visit.referee).relocate(visit.caller, sitting.id, Table(place, visit.caller.server, place), reason)
    if trouble := await visit.services.post.trouble_at(place):
        await visit.say(f"The game has moved, but in its new channel: {trouble}")
    else:
        await visit.say(DONE)


async def new_campaign(visit: Visit, file: Attachment | None, reason: str) -> None:
    async with visit.referee.database.reading() as session:
        await must_moderate(session, visit.caller)
    try:
        raw = (
            await visit.upload(file, LARGEST_CAMPAIGN_FILE, "It is far larger than a campaign file may be.")
            if file
            else None
        )
        question = await Stories(visit.referee).ask_to_start(visit.caller, visit.table, raw, reason)
    except Refusal as refusal:
        await visit.show(*map(Message, pages(map(safe, f"No campaign was set up. {refusal}".splitlines()))[:3]))
        return
    if question:
        await visit.show(
            Message(safe(question.text), [[button("Confirm", tap("story", 0, question.id), ButtonStyle.danger)]])
        )
    else:
        await visit.say(CAMPAIGN_READY)


async def confirm_campaign(visit: Visit, number: int) -> None:
    await Stories(visit.referee).start(visit.caller, visit.table, number)
    await visit.say(CAMPAIGN_READY)


def _standing(sitting: Sitting, now: int) -> str:
    row = sitting.row
    heading = f"`{sitting.id}` **{safe(sitting.game.title)}** in {mentions.channel(row.table.place)}"
    if sitting.status == Status.LOBBY:
        state = f"a lobby of {len(row.seats)}"
    elif sitting.status != Status.PLAYING:
        state = "not being played; the channel keeps its campaign"
    else:
        awaited = listed(mentions.addressed(sitting, [seat]) + _absence(sitting, seat, now) for seat in row.waits)
        state = f"began waiting for {awaited} {ago(min((wait.since for wait in row.waits.values()), default=now))}"
    flags = {
        "paused": row.paused,
        "**I cannot post there**": row.trouble,
        "a seat is open": any(seat.offered for seat in row.seats),
        "a caretaker is playing": any(seat.caretaker for seat in row.seats),
    }
    return f"{heading}: {'; '.join([state, *(flag for flag in flags if flags[flag])])}"


def _absence(sitting: Sitting, seat: int, now: int) -> str:
    return (
        f" (who {sitting.row.seats[seat].why_gone})"
        if sitting.row.seats[seat].gone
        else " (away)" * (sitting.habits(seat).away_until > now)
    )


def _fitting(heading: str, lines: list[str]) -> list[str]:
    while len(lines) > 1 and length("\n".join([heading, *lines])) > LONGEST_MESSAGE:
        lines = lines[:-1]
    return lines


async def games(visit: Visit, skip: int = 0) -> None:
    sittings, count = await Oversight(visit.referee).games(visit.caller, skip)
    heading = (
        f"**{counted(count, 'game')} in this server**"
        + ", longest stalled first. Give a number as the game option of any /mod command." * bool(count)
    )
    lines = _fitting(heading, [_standing(sitting, visit.referee.now()) for sitting in sittings])
    buttons = [button("Refresh" if not skip else "First page", tap("dashboard", 0, 0))]
    buttons += [button("More", tap("dashboard", 0, skip + len(lines)))] * (skip + len(lines) < count)
    await visit.show(Message("\n".join([heading, *lines]), [buttons]))


async def audit(visit: Visit, before: int | None = None) -> None:
    items = await Oversight(visit.referee).audit_log(visit.caller, before)
    heading = (
        "**Audit log**, latest first"
        if items
        else "The audit log has nothing more."
        if before
        else "The audit log is empty."
    )
    lines = _fitting(heading, [f"- {when(n.at)}{f', game {n.game}' * bool(n.game)}: {told(n)}" for n in items])
    more = len(lines) < len(items) or len(items) == PAGE
    earlier = [button("Earlier", tap("audit", 0, items[len(lines) - 1].id))] if more else []
    await visit.show(Message("\n".join([heading, *lines]), [earlier]))


async def settings(visit: Visit, changes: Changes) -> None:
    oversight = Oversight(visit.referee)
    rules = await oversight.settings(visit.caller, changes)
    moderators = f", and {mentions.role(rules.moderators)}" if rules.moderators else ""
    lines = [
        f"Moderators: anyone with Manage Server{moderators}",
        f"Who may open games: {f'{mentions.role(rules.starters)} and moderators' if rules.starters else 'anyone'}",
        f"Where: {f'{listed(map(mentions.channel, rules.places))}, with threads' if rules.places else 'any channel'}",
        f"Games at a time: {'no limit' if rules.most_games is None else rules.most_games}",
        f"Pace of a new game: {' '.join(oversight.default_pace(rules))}",
        "-# To change one, give /mod settings that option. Games already open are not affected.",
    ]
    await visit.show(Message("\n".join(lines)))
