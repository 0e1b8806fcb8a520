"""A host's or moderator's say over who is in a lobby: requests for a seat, invitations to members, and removals."""

from dataclasses import dataclass

from bot.referee.core.caller import Caller
from bot.referee.core.match import Match, Outdated
from bot.referee.core.permissions import moderates
from bot.referee.core.referee import Referee
from bot.referee.core.writer import MatchWriter
from bot.referee.tables.entry import is_banned, require_not_banned, runs_lobby
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies, require_lobby
from bot.referee.tables.seat_names import seat_name
from games.refusals import Refusal
from storage import admissions, exclusions, people
from storage.admissions import Admission
from storage.announcements import Announcement, PersonRef, SeatRequested
from storage.database import Session


async def named(session: Session, caller: Caller) -> PersonRef:
    """Return somebody who may have no seat, as an announcement names them."""
    return PersonRef(await people.person_for(session, caller.account), seat_name(caller.name, []))


@dataclass(frozen=True)
class Admissions:
    """Lets people into a lobby, and puts them out of it. Its public methods return what to tell the caller."""

    referee: Referee

    async def ask(self, caller: Caller, game: int, name: str) -> str:
        """Ask the host for a seat that `NeedsAdmission` refused. One request stands, so it pings the host once."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            require_lobby(match)
            asker = await named(writer.session, caller)
            assert asker.person
            if await admissions.load(writer.session, game, asker.person):
                return f"You have asked {match.host_name} already."
            if match.imported:
                name = match.names[match.seat_called(name)]
            number = await admissions.save(writer.session, game, asker.person, asker.name, name, granted=False)
            wish = "another seat" if match.seats_of(caller) else "a seat"
            text = f"{{0}} asks for {wish}, as {{1}}." if name else f"{{0}} asks for {wish}."
            names = (asker, PersonRef(asker.person, seat_name(name, []))) if name else (asker,)
            host = [at for at, seat in enumerate(match.seats) if seat.person == match.row.host]
            await writer.announce(match, Announcement(text, names, action=SeatRequested(number)), host)
        return f"I have asked {match.host_name}, and will seat you if they agree."

    async def waiting(self, caller: Caller, match: Match) -> list[Admission]:
        """Return the requests that the host or a moderator can grant."""
        async with self.referee.database.reading() as session:
            await require_runs_lobby(session, caller, match, "let somebody in")
            return await admissions.in_game(session, match.id)

    async def admit(self, caller: Caller, game: int, number: int) -> str:
        """Grant the request with this id, and seat whoever made it."""
        async with self.referee.locked(game) as match:
            if not (request := next((one for one in await self.waiting(caller, match) if one.id == number), None)):
                raise Outdated("That request has been granted or withdrawn.")
            async with self.referee.database.transaction() as session:
                await self._require_not_banned(session, caller, match)
                await admissions.grant(session, number)
                asker = Caller((await people.accounts(session, request.person))[0], request.name)
        lobbies = Lobbies(self.referee)
        if match.imported:
            seat = await Imports(self.referee, lobbies).take_seat(asker, game, request.seat_name)
            return f"{request.name} will play {seat}."
        return f"{await lobbies.join(asker, game, request.seat_name)} has joined."

    async def invite(self, caller: Caller, game: int, member: Caller) -> str:
        """Let a member of the server take one seat, even if the host had removed them."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            session = writer.session
            await self._require_not_banned(session, caller, match)
            await require_runs_lobby(session, caller, match, "invite a member")
            host, guest = await named(session, caller), await named(session, member)
            assert guest.person
            if await is_banned(session, member.account, match.table.server, writer.now):
                raise Refusal(f"{guest.name} is banned from this server's games. Only a moderator can lift that.")
            was_removed = await exclusions.removed_by_moderator(session, member.account, game) is not None
            await exclusions.readmit(
                session, member.account, game, await moderates(session, caller, match.table.server)
            )
            if await exclusions.removed_by_moderator(session, member.account, game):
                raise Refusal(f"A moderator removed {guest.name} from this game, so only a moderator can invite them.")
            await admissions.save(session, game, guest.person, guest.name, "", granted=True)
            await writer.announce(match, Announcement("{0} has invited {1}.", (host, guest), audited=was_removed))
        return f"{guest.name} can now take a seat. I have not pinged them, so tell them to join."

    async def _require_not_banned(self, session: Session, caller: Caller, match: Match) -> None:
        await require_not_banned(session, caller.account, match.table.server, self.referee.now())

    async def remove(self, caller: Caller, game: int, name: str) -> str:
        """Remove the player of the named seat from a lobby."""
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            await require_runs_lobby(writer.session, caller, match, "remove a player")
            seat = match.names.index(name) if name in match.names else match.seat_called(name)
            if seat in match.seats_of(caller):
                raise Refusal("That seat is yours. You can leave the lobby instead.")
            by_moderator = await moderates(writer.session, caller, match.table.server)
            await self.put_out(writer, match, seat, await named(writer.session, caller), by_moderator)
        who = "a moderator" if by_moderator else "you or a moderator"
        return f"{match.names[seat]} is out, with any other seat of theirs. Only {who} can invite them back."

    async def put_out(
        self, writer: MatchWriter, match: Match, seat: int, by: PersonRef, by_moderator: bool, reason: str = ""
    ) -> None:
        """Take all of a player's seats in a lobby, and keep them out of this game. The caller checks rights."""
        if not match.has_person(seat):
            raise Refusal(f"{match.names[seat]} is the computer's seat. The host can remove a computer teammate.")
        await exclusions.remove(writer.session, match.seats[seat].accounts[0], match.id, by_moderator)
        await self.unseat(writer, match, seat, by, reason)

    async def unseat(self, writer: MatchWriter, match: Match, seat: int, by: PersonRef, reason: str = "") -> None:
        """Take all of a player's seats in a lobby, and announce who did it."""
        theirs = [at for at, one in enumerate(match.seats) if one.person == match.seats[seat].person]
        item = Announcement("{0} removed {1} from the lobby.", (by, match.who(theirs[0])), reason, audited=True)
        rest = await Lobbies(self.referee).unseat(writer, match, theirs)
        await writer.announce(rest, item)
        await writer.mail_queue.removed(match, seat)


async def require_runs_lobby(session: Session, caller: Caller, match: Match, action: str) -> None:
    require_lobby(match)
    if not await runs_lobby(session, caller, match):
        raise Refusal(f"Only the host, {match.host_name}, or a moderator can {action}.")
