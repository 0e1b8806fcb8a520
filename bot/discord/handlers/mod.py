"""What /mod and its buttons do. The referee checks the rights."""

from collections.abc import Callable
from dataclasses import replace

from discord import Attachment, ButtonStyle

from bot.discord import mentions
from bot.discord.context import InteractionContext
from bot.discord.labels import seat_named
from bot.discord.markdown import LONGEST_MESSAGE, escape, length, pages, truncate
from bot.discord.mentions import ago, mentions_as_seats, when
from bot.discord.message import Message
from bot.discord.views.news import told
from bot.discord.views.widgets import button, custom_id
from bot.referee.core.match import Match
from bot.referee.core.permissions import require_moderator
from bot.referee.moderation.actions import Moderation, ModRequest
from bot.referee.moderation.server import PAGE, ServerAdmin, SettingsChange
from bot.referee.tables.campaign_service import LARGEST_CAMPAIGN_FILE, CampaignService
from games.refusals import Refusal
from games.text import counted, listed
from storage.games import Status, Table

CAMPAIGN_READY = "The campaign is set up in this channel. To open its first game: /game new game:Pandemic Legacy."
DONE = "Done. The table has been told, and it is in /mod audit."


async def sitting_for(context: InteractionContext, game: int | None) -> Match:
    return await Moderation(context.referee).match(context.caller, game, context.place)


async def ask(
    context: InteractionContext, request: ModRequest, player: str = "", check: Callable[[], None] = lambda: None
) -> None:
    """`check` is for the command's own arguments, and comes after the rights."""
    match = await sitting_for(context, request.game)
    check()
    seat = seat_named(match, player) if player else 0
    words = request.words if request.account else mentions_as_seats(match, request.words)
    request = replace(request, game=match.id, seat=seat, words=words)
    if not (question := await Moderation(context.referee).ask(context.caller, request)):
        await context.say(DONE)
        return
    labels = (
        {"reshuffle": "Rewind and reshuffle", "": "Rewind, same cards"} if question.may_reshuffle else {"": "Confirm"}
    )
    buttons = [
        button(label, custom_id("confirm", 0, question.id, how), ButtonStyle.danger) for how, label in labels.items()
    ]
    heading = f"**Game {match.id}, {escape(match.game.title)}** in {mentions.channel(match.row.table.place)}"
    await context.show(Message(truncate(f"{heading}\n{escape(question.text)}", LONGEST_MESSAGE), [buttons]))


async def confirm(context: InteractionContext, number: int, reshuffle: bool) -> None:
    await Moderation(context.referee).confirm(context.caller, number, reshuffle)
    await context.say(DONE)


async def relocate(context: InteractionContext, game: int | None, to: int | None, reason: str) -> None:
    match, place = await sitting_for(context, game), mentions.to_account_id(to) if to else context.place
    await Moderation(context.referee).relocate(
        context.caller, match.id, Table(place, context.caller.server, place), reason
    )
    if trouble := await context.services.post.delivery_error_at(place):
        await context.say(f"The game has moved, but in its new channel: {trouble}")
    else:
        await context.say(DONE)


async def new_campaign(context: InteractionContext, file: Attachment | None, reason: str) -> None:
    async with context.referee.database.reading() as session:
        await require_moderator(session, context.caller)
    try:
        raw = (
            await context.upload(file, LARGEST_CAMPAIGN_FILE, "It is far larger than a campaign file may be.")
            if file
            else None
        )
        question = await CampaignService(context.referee).ask_to_start(context.caller, context.table, raw, reason)
    except Refusal as refusal:
        await context.show(*map(Message, pages(map(escape, f"No campaign was set up. {refusal}".splitlines()))[:3]))
        return
    if question:
        await context.show(
            Message(
                escape(question.text), [[button("Confirm", custom_id("story", 0, question.id), ButtonStyle.danger)]]
            )
        )
    else:
        await context.say(CAMPAIGN_READY)


async def confirm_campaign(context: InteractionContext, number: int) -> None:
    await CampaignService(context.referee).start(context.caller, context.table, number)
    await context.say(CAMPAIGN_READY)


def _standing(match: Match, now: int) -> str:
    row = match.row
    heading = f"`{match.id}` **{escape(match.game.title)}** in {mentions.channel(row.table.place)}"
    if match.status == Status.LOBBY:
        state = f"a lobby of {len(row.seats)}"
    elif match.status != Status.PLAYING:
        state = "not being played; the channel keeps its campaign"
    else:
        awaited = listed(mentions.addressed(match, [seat]) + _absence(match, seat, now) for seat in row.waits)
        state = f"began waiting for {awaited} {ago(min((wait.since for wait in row.waits.values()), default=now))}"
    flags = {
        "paused": row.paused,
        "**I cannot post there**": row.delivery_error,
        "a seat is open": any(seat.offered for seat in row.seats),
        "a caretaker is playing": any(seat.caretaker for seat in row.seats),
    }
    return f"{heading}: {'; '.join([state, *(flag for flag in flags if flags[flag])])}"


def _absence(match: Match, seat: int, now: int) -> str:
    return (
        f" (who {match.row.seats[seat].why_gone})"
        if match.row.seats[seat].gone
        else " (away)" * (match.notification_settings(seat).away_until > now)
    )


def _fitting(heading: str, lines: list[str]) -> list[str]:
    while len(lines) > 1 and length("\n".join([heading, *lines])) > LONGEST_MESSAGE:
        lines = lines[:-1]
    return lines


async def games(context: InteractionContext, skip: int = 0) -> None:
    matches, count = await ServerAdmin(context.referee).games(context.caller, skip)
    heading = (
        f"**{counted(count, 'game')} in this server**"
        + ", longest stalled first. Give a number as the game option of any /mod command." * bool(count)
    )
    lines = _fitting(heading, [_standing(match, context.referee.now()) for match in matches])
    buttons = [button("Refresh" if not skip else "First page", custom_id("dashboard", 0, 0))]
    buttons += [button("More", custom_id("dashboard", 0, skip + len(lines)))] * (skip + len(lines) < count)
    await context.show(Message("\n".join([heading, *lines]), [buttons]))


async def audit(context: InteractionContext, before: int | None = None) -> None:
    items = await ServerAdmin(context.referee).audit_log(context.caller, before)
    heading = (
        "**Audit log**, latest first"
        if items
        else "The audit log has nothing more."
        if before
        else "The audit log is empty."
    )
    lines = _fitting(heading, [f"- {when(n.at)}{f', game {n.game}' * bool(n.game)}: {told(n)}" for n in items])
    more = len(lines) < len(items) or len(items) == PAGE
    earlier = [button("Earlier", custom_id("audit", 0, items[len(lines) - 1].id))] if more else []
    await context.show(Message("\n".join([heading, *lines]), [earlier]))


async def settings(context: InteractionContext, changes: SettingsChange) -> None:
    oversight = ServerAdmin(context.referee)
    rules = await oversight.settings(context.caller, changes)
    moderators = f", and {mentions.role(rules.moderators)}" if rules.moderators else ""
    lines = [
        f"Moderators: anyone with Manage Server{moderators}",
        f"Who may open games: {f'{mentions.role(rules.starters)} and moderators' if rules.starters else 'anyone'}",
        f"Where: {f'{listed(map(mentions.channel, rules.places))}, with threads' if rules.places else 'any channel'}",
        f"Games at a time: {'no limit' if rules.most_games is None else rules.most_games}",
        f"Pace of a new game: {' '.join(oversight.default_pace(rules))}",
        "-# To change one, give /mod settings that option. Games already open are not affected.",
    ]
    await context.show(Message("\n".join(lines)))
