"""Asking the owner of an address to take a seat, or to let it be linked to a player."""

from dataclasses import dataclass

from bot.parsing.key_values import parse_or_refuse
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.permissions import moderates
from bot.referee.core.referee import Referee
from bot.referee.core.writer import MatchWriter
from bot.referee.tables.entry import is_banned, is_invitation_only, require_not_banned, require_not_excluded
from bot.referee.tables.import_game import Imports
from bot.referee.tables.lobby import Lobbies
from bot.referee.tables.look_alikes import require_no_posing
from bot.referee.tables.seat_names import seat_name
from bot.referee.tables.seats import Seats
from config.durations import DAY
from config.mail import read_address
from games.refusals import Refusal
from games.text import listed
from games.vocabulary import plain_words
from storage import admissions, announcements, exclusions, mailboxes, people
from storage.announcements import Announcement, PersonRef
from storage.games import Status
from storage.mail_out import MailKind, person_as_payer
from storage.mailboxes import Invitation, Mailbox

MOST_A_DAY = 12
MOST_TO_ONE_GAME = 2


def _name_for_invitee(match: Match, name: str) -> str:
    """Return the name of the seat that an invited player would get, or refuse if there is no room."""
    if match.imported and match.status == Status.LOBBY:
        return match.names[match.seat_called(name)]
    if match.status != Status.LOBBY:
        match.require_running()
        if not (offered := [seat.name for seat in match.seats if seat.offered]):
            raise Refusal("The game has started, and no seat is open. A player or a moderator must open one first.")
        if same := [one for one in offered if plain_words(one) == plain_words(name)]:
            return same[0]
        if len(offered) > 1:
            raise Refusal(
                f"Several seats are open. Invite them under the name of the one to take: {listed(offered, 'or')}. "
                "They can choose their own as they accept."
            )
    elif len(match.names) >= match.game.players[-1]:
        raise Refusal(f"The lobby is full: {match.game.title} takes up to {match.game.players[-1]}.")
    require_no_posing(name, match.names)
    return seat_name(name, match.names)


@dataclass(frozen=True)
class Invitations:
    """Sends and accepts invitations by mail. Its methods return what to tell the caller."""

    referee: Referee

    async def invite(self, caller: Caller, game: int, address: str, name: str) -> str:
        """Invite the owner of an address to a seat in a game."""
        if "@" in name or not plain_words(name):
            raise Refusal(
                "Give a name for the table to know them by. It must not be their address, which stays private."
            )
        async with self.referee.locked(game) as match, self.referee.transaction() as writer:
            session = writer.session
            await require_not_banned(session, caller.account, match.table.server, writer.now)
            if not (by_moderator := await moderates(session, caller, match.table.server)):
                if not match.seats_of(caller):
                    raise Refusal("Only a player in this game, or a moderator, can invite somebody to it.")
                await require_not_excluded(session, caller.account, match, writer.now)
                if is_invitation_only(match) and not match.is_host(caller):
                    raise Refusal(
                        f"This lobby is invitation-only, so only {match.host_name} or a moderator can invite."
                    )
            name = _name_for_invitee(match, name)
            inviter = seat_name(caller.name, [])
            called = f" called {match.row.name}" if match.row.name else ""
            what = f"{inviter} invites you to a game of {match.game.title}{called}, as {name}."
            person, sent = await self._queue_invitation(writer, caller, address, game, name, what)
            # Whether the address is a banned member's shows only to its owner, as they accept.
            if by_moderator or match.is_host(caller):
                guest = await mailboxes.add(session, read_address(address))
                await exclusions.readmit(session, guest.account, game, by_moderator)
            if sent:
                both = (PersonRef(person, inviter), PersonRef(None, name))
                await writer.announce(match, Announcement("{0} has invited {1} by email.", both))
                return f"I have invited {name}, who gets a seat by replying. The table will not see the address."
        return self._not_sent

    async def link(self, caller: Caller, address: str) -> str:
        """Ask the owner of an address to link it to the caller's account."""
        name = seat_name(caller.name, [])
        what = (
            f"{name}, a player on Discord, says that this address is theirs. If you are {name}, say yes: that account "
            "and this address will then share all their seats, and you can play from either. If you are not, do not."
        )
        async with self.referee.transaction() as writer:
            _, sent = await self._queue_invitation(writer, caller, address, 0, name, what)
        if sent:
            return "I have sent a mail to that address. Reply to it with yes, and the two are linked."
        return self._not_sent

    @property
    def _not_sent(self) -> str:
        mail = self.referee.settings.mail
        return (
            "I sent nothing, as that address has not answered an earlier mail of mine. "
            f"Its owner can still accept, by writing to {mail and mail.address}."
        )

    async def _queue_invitation(
        self, writer: MatchWriter, caller: Caller, address: str, game: int, name: str, what: str
    ) -> tuple[int, bool]:
        """Store an invitation, and queue its mail if the address may be written to.

        Returns the person who is asking, and whether a mail was queued.
        """
        session, mail = writer.session, self.referee.settings.mail
        if not mail:
            raise Refusal("This bot has no mailbox, so it cannot play by email. Whoever runs it can give it one.")
        if (address := parse_or_refuse("address", read_address, address)) == mail.address:
            raise Refusal("That is my own address. Give the player's.")
        person = await people.person_for(session, caller.account)
        if await mailboxes.count_invitations(session, person, writer.now - DAY) >= MOST_A_DAY:
            raise Refusal(f"That is more than the {MOST_A_DAY} invitations that I send for one person in a day.")
        mailbox = await mailboxes.add(session, address)
        earlier = await mailboxes.invitations(session, mailbox.id)
        here = [one for one in earlier if game and one.game == game]
        if len(here) >= MOST_TO_ONE_GAME or not all(one.answered for one in here):
            raise Refusal("That address has been invited to this game already, and can still reply yes to that mail.")
        number = await mailboxes.invite(session, mailbox.id, game, person, name, writer.now)
        unanswered = any(not one.answered and one.person == person for one in earlier) or (
            not mailbox.confirmed and mailbox.asked_at
        )
        if unanswered or mailbox.stopped:
            return person, False
        await mailboxes.change(session, mailbox, asked_at=writer.now)
        content = {"invitation": number, "what": what}
        await writer.mail_queue.add(mailbox.id, 0, MailKind.INVITATION, content, payer=person_as_payer(person))
        return person, True

    async def accept(self, mailbox: Mailbox, invitation: Invitation, name: str) -> str:
        """Seat the invited player or, if the invitation is to no game, link their address."""
        referee, caller = self.referee, Caller(mailbox.account, name or invitation.name)
        if not invitation.game:
            async with referee.transaction() as writer:
                for other in await mailboxes.of_person(writer.session, invitation.person):
                    if other.id != mailbox.id:
                        await mailboxes.remove(writer.session, other)
                await people.link(writer.session, mailbox.account, invitation.person)
            return "This address is linked. Your turns now come here too."
        async with referee.database.transaction() as session:
            person = await people.person_for(session, mailbox.account)
            await announcements.recognise(session, invitation.game, PersonRef(person, invitation.name))
        match, lobbies = await referee.match(invitation.game), Lobbies(referee)
        if match.seats_of(caller):
            return "You have a seat in this game already."
        if name and plain_words(name) != plain_words(invitation.name):
            require_no_posing(name, match.names)
        await self._use_invitation(match, caller, invitation)
        if match.status == Status.PLAYING and (seats := [s.name for s in match.seats if s.offered]):
            seat = invitation.name if invitation.name in seats else ""
            return f"You have taken over from {await Seats(referee).take(caller, match.id, seat)}."
        if match.imported:
            return f"You will play {await Imports(referee, lobbies).take_seat(caller, match.id, invitation.name)}."
        return f"You have joined as {await lobbies.join(caller, match.id, holding=0)}."

    async def _use_invitation(self, match: Match, guest: Caller, invitation: Invitation) -> None:
        """Make an invitation count as the host's consent, or refuse if whoever sent it has since been put out."""
        async with self.referee.database.transaction() as session:
            now, (inviter, *_) = self.referee.now(), await people.accounts(session, invitation.person)
            await require_not_excluded(session, guest.account, match, now)
            was_removed = await exclusions.removed_by_moderator(session, inviter, match.id) is not None
            if was_removed or await is_banned(session, inviter, match.table.server, now):
                raise Refusal(
                    "That invitation has been withdrawn, as whoever sent it can no longer invite to this game."
                )
            if match.status == Status.LOBBY:
                person = await people.person_for(session, guest.account)
                await admissions.save(session, match.id, person, seat_name(guest.name, []), "", granted=True)

    async def tell_table(self, invitation: Invitation, text: str) -> None:
        """Announce what became of an invitation. `text` has {0} for whoever was invited."""
        if invitation.game:
            async with self.referee.locked(invitation.game) as match, self.referee.transaction() as writer:
                if match.status in (Status.LOBBY, Status.PLAYING):
                    inviter = [at for at, seat in enumerate(match.seats) if seat.person == invitation.person]
                    await writer.announce(match, Announcement(text, (PersonRef(None, invitation.name),)), inviter)
