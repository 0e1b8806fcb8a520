"""Opening the next game with a finished game's players."""

from bot.commands.context import Context, Placement
from bot.commands.registry import Group, Right, When, command
from bot.commands.reply import Link, Reply
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.queries import live_games
from bot.referee.tables.campaigns import campaign_of
from bot.referee.tables.invitations import Invitations
from bot.referee.tables.lobby import Lobbies
from storage import mailboxes
from storage.announcements import Announcement
from storage.games import Lock, Seat, Status
from storage.mail_out import MailKind, person_as_payer


@command(
    "next",
    Group.SETUP,
    "Open another game with the same players, which carries on any campaign",
    takes=r"(game)?",
    aliases=("again", "rematch"),
    right=Right.PLAYER,
    when=When.OVER,
    opens=True,
)
async def next_game(context: Context, _: str) -> Reply:
    last, caller, referee = await context.match(), context.caller, context.referee
    if Lock.REMATCH in last.row.locks and (elsewhere := await _rematch_elsewhere(context, last)):
        context.visit(elsewhere)
        return Reply().say(("You already have a seat in the rematch", Link(elsewhere.table)))
    lobby = await referee.match_at(last.row.table.place)
    if lobby.status == Status.LOBBY and lobby.game is last.game:
        if not lobby.seats_of(caller):
            await Lobbies(referee).join(caller, lobby.id)
        context.go_to(lobby.id)
        return Reply().say("You are in the next game's lobby.")
    hosts = [at for at, seat in enumerate(last.row.seats) if seat.person == last.row.host and not seat.gone]
    if hosts and not (last.row.table.destination or caller.admin):  # or they would become the table's moderator
        ready = '{0} is ready for the next game. The host can open it by saying "next".'
        async with referee.transaction() as writer:
            await writer.announce(last, Announcement(ready, (last.who(last.seats_of(caller)[0]),)), hosts)
        return Reply().say(f"{last.host_name} hosts this table, so I have asked them to open the next game.")
    # Only the first rematch seats the others, so that nobody can be put into one lobby after another.
    players = [] if Lock.REMATCH in last.row.locks else _rematch_players(last, caller)
    host, place, _ = here = Placement(caller, last.table)
    if lobby.status in (Status.LOBBY, Status.PLAYING) and not campaign_of(last):  # a campaign belongs to its table
        host, place, _ = await context.place_game(here, last.game, last.row.name)
    lobby = await Lobbies(referee).open(
        host, place, last.game, last.row.options, regroup=True, name=last.row.name, players=players
    )
    context.visit(lobby)
    if players:
        await Lobbies(referee).note_rematch(last.id)
    if players and (others := set(lobby.people) - set(lobby.seats_of(caller))):
        seated = "{0} has opened a rematch, with the same players. Anyone who would rather not play can leave it."
        async with referee.locked(lobby.id), referee.transaction() as writer:
            await writer.announce(lobby, Announcement(seated, (lobby.who(lobby.seats_of(caller)[0]),)), others)
    moved = ("Another game has begun here, so your rematch is", Link(place))
    opened = "The next game's lobby is open." if place == last.table else moved
    return Reply().say(opened, *await _mail_last_players(context, last, lobby))


async def _rematch_elsewhere(context: Context, last: Match) -> Match | None:
    """Return a later lobby for the same game, at another of the server's tables, in which the caller has a seat."""
    for game in await live_games(context.referee, context.caller.account):
        if game > last.id and (later := await context.referee.match(game)).status == Status.LOBBY:
            is_elsewhere = later.table.server == last.table.server and later.table != last.table
            if is_elsewhere and later.game is last.game:
                return later
    return None


def _rematch_players(last: Match, caller: Caller) -> list[Seat]:
    """Return whom a rematch seats unasked. Those who play only by email are invited, and a campaign seats its own."""
    present = [] if campaign_of(last) else [one for one in last.seats if one.person and not (one.gone or one.offered)]
    return [one for one in present if caller.account in one.accounts or not one.mail_only]


async def _mail_last_players(context: Context, last: Match, lobby: Match) -> list[str]:
    """Tell the last game's email players of the new lobby, inviting those not seated. Returns what to tell the host."""
    referee, seated = context.referee, {seat.person for seat in lobby.row.seats}
    async with referee.transaction() as writer:
        for seat in last.row.seats:
            if seat.mailbox and seat.person in seated:
                payer = person_as_payer(lobby.row.host)
                await writer.mail_queue.add(seat.mailbox, lobby.id, MailKind.UPDATE, payer=payer)
    results = []
    for seat in {one.person: one for one in last.row.seats if one.person not in seated and not one.gone}.values():
        async with referee.database.reading() as session:
            mailbox = await mailboxes.load(session, seat.mailbox) if seat.mailbox else None
        if mailbox:
            results.append(await Invitations(referee).invite(context.caller, lobby.id, mailbox.address, seat.name))
    return results
