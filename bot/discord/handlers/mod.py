"""What /mod and its buttons do. The referee checks the rights."""

from dataclasses import replace

from discord import Attachment, User

from bot.commands import mod
from bot.commands.reply import Reply
from bot.discord import mentions
from bot.discord.context import InteractionContext
from bot.discord.labels import seat_named
from bot.discord.markdown import LONGEST_MESSAGE, escape, length, pages
from bot.discord.member_names import as_caller
from bot.discord.mentions import ago, mentions_as_seats, when
from bot.discord.message import Message
from bot.discord.presenter import present
from bot.discord.routing import UNKNOWN_BUTTON, on_button
from bot.discord.views.announcements import REMEDIES, announcement_text
from bot.discord.views.widgets import button, custom_id
from bot.records import PlayerMissing, Status, Table
from bot.referee.core.match import Match, Outdated
from bot.referee.moderation.actions import Moderation, ModRequest
from bot.referee.moderation.bans import Bans
from bot.referee.moderation.server import PAGE, ServerAdmin, SettingsChange
from bot.referee.queries import load_announcements
from games.interface import seat_word
from games.refusals import Refusal
from games.text import counted, listed


async def moderated_match(context: InteractionContext, game: int | None) -> Match:
    """Return the game with this number, or else this channel's, if the caller moderates it."""
    return await Moderation(context.referee).match(context.caller, game, context.channel)


async def ask(
    context: InteractionContext, request: ModRequest, player: str = "", newcomer_is_bot: bool = False
) -> None:
    """Carry out a moderator's request about a `player`, or ask them to confirm it."""
    match = await moderated_match(context, request.game)
    if newcomer_is_bot:
        raise Refusal("A bot cannot take a seat. To have me play it, use /mod caretaker.")
    seat = seat_named(match, player) if player else 0
    words = request.words if request.account else mentions_as_seats(match, request.words)
    reply = await mod.ask(context, replace(request, game=match.id, seat=seat, words=words))
    heading = f"**Game {match.id}, {escape(match.title)}** in {mentions.channel(match.row.table.place)}"
    await present(context, reply, heading=heading)


@on_button("remedy")
async def remedy(context: InteractionContext, action: str, announcement: int) -> None:
    """Ask a moderator to confirm what they tapped on the announcement about a missing player."""
    match = await moderated_match(context, context.game)
    found = [one for one in await load_announcements(context.referee, [announcement]) if one.game == match.id]
    if not (found and isinstance(missing := found[0].action, PlayerMissing) and action in REMEDIES):
        raise Refusal(UNKNOWN_BUTTON)
    if not match.has_person(missing.seat) or match.who(missing.seat).person != found[0].people[0].person:
        raise Outdated("That seat has changed hands since, so nothing was done.")
    await ask(context, ModRequest(action, match.id, "the player was missing"), seat_word(missing.seat))


async def ban(context: InteractionContext, member: User, reason: str, until: str) -> None:
    banned = as_caller(member)
    terms, playing = await Bans(context.referee).ban(context.caller, banned, reason, until)
    end = when(terms.until) if terms.until else "you use /mod unban"
    lines = [
        f"{escape(banned.name)} cannot open, join or invite to this server's games until {end}, and is out of any "
        "lobby here. It is in /mod audit.",
        *(["They keep their seats in running games until you use /mod remove there:"] if playing else []),
        *(f"- game {match.id} in {mentions.channel(match.table.place)}" for match in playing),
    ]
    await context.show(*map(Message, pages(lines)))


async def unban(context: InteractionContext, member: User, reason: str) -> Reply:
    await Bans(context.referee).unban(context.caller, banned := as_caller(member), reason)
    return Reply().say(f"{banned.name} can play in this server again. It is in /mod audit.")


@on_button("confirm")
async def confirm(context: InteractionContext, number: int, reshuffle: bool) -> Reply:
    return await mod.confirm(context, number, reshuffle)


async def relocate(context: InteractionContext, game: int | None, to: int | None, reason: str) -> Reply:
    match, place = await moderated_match(context, game), mentions.to_account_id(to) if to else context.channel
    table = Table(place, context.caller.server, place)
    await Moderation(context.referee).relocate(context.caller, match.id, table, reason)
    if error := await context.services.post.delivery_error_at(place):
        return Reply().say(f"The game has moved, but in its new channel: {error}")
    return mod.done(context)


async def new_campaign(context: InteractionContext, file: Attachment | None, reason: str) -> Reply:
    await context.require_moderator()
    context.file = file
    return await mod.ask_for_campaign(context, context.table, reason)


@on_button("story")
async def confirm_campaign(context: InteractionContext, number: int) -> Reply:
    return await mod.confirm_campaign(context, context.table, number)


def _summary(match: Match, now: int) -> str:
    """Return a game's line in /mod games."""
    row = match.row
    heading = f"`{match.id}` **{escape(match.title)}** in {mentions.channel(row.table.place)}"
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
    if match.row.seats[seat].gone:
        return f" (who {match.row.seats[seat].why_gone})"
    return " (away)" if match.notification_settings(seat).away_until > now else ""


def _fitting(heading: str, lines: list[str]) -> list[str]:
    """Return as many of the first lines as fit in one message under the heading."""
    while len(lines) > 1 and length("\n".join([heading, *lines])) > LONGEST_MESSAGE:
        lines = lines[:-1]
    return lines


@on_button("dashboard")
async def games(context: InteractionContext, skip: int = 0) -> None:
    matches, count = await ServerAdmin(context.referee).games(context.caller, skip)
    heading = f"**{counted(count, 'game')} in this server**"
    if count:
        heading += ", longest stalled first. Give a number as the game option of any /mod command."
    lines = _fitting(heading, [_summary(match, context.referee.now()) for match in matches])
    buttons = [button("First page" if skip else "Refresh", custom_id("dashboard", 0, 0))]
    if skip + len(lines) < count:
        buttons.append(button("More", custom_id("dashboard", 0, skip + len(lines))))
    await context.show(Message("\n".join([heading, *lines]), [buttons]))


@on_button("audit")
async def audit(context: InteractionContext, before: int | None = None) -> None:
    items = await ServerAdmin(context.referee).audit_log(context.caller, before)
    nothing = "The audit log has nothing more." if before else "The audit log is empty."
    heading = "**Audit log**, latest first" if items else nothing
    lines = [f"- {when(one.at)}{f', game {one.game}' if one.game else ''}: {announcement_text(one)}" for one in items]
    lines = _fitting(heading, lines)
    more = len(lines) < len(items) or len(items) == PAGE
    earlier = [button("Earlier", custom_id("audit", 0, items[len(lines) - 1].id))] if more else []
    await context.show(Message("\n".join([heading, *lines]), [earlier]))


async def settings(context: InteractionContext, changes: SettingsChange) -> None:
    admin = ServerAdmin(context.referee)
    rules = await admin.settings(context.caller, changes)
    moderators = f", and {mentions.role(rules.moderators)}" if rules.moderators else ""
    lines = [
        f"Moderators: anyone with Manage Server{moderators}",
        f"Who may open games: {f'{mentions.role(rules.starters)} and moderators' if rules.starters else 'anyone'}",
        f"Where: {f'{listed(map(mentions.channel, rules.places))}, with threads' if rules.places else 'any channel'}",
        f"Threads: {'one for every game' if rules.threads else 'when a channel has a game already'}",
        f"Pinged about new games: {mentions.role(rules.ping) if rules.ping else 'nobody'}",
        f"Games at a time: {'no limit' if rules.most_games is None else rules.most_games}",
        f"Pace of a new game: {' '.join(admin.default_pace(rules))}",
        "-# To change one, give /mod settings that option. Games already open are not affected.",
    ]
    await context.show(Message("\n".join(lines)))
