"""Asking the owner of an address to take a seat, or to let it be linked to a player."""

from dataclasses import dataclass

from bot.referee.imports import Imports
from bot.referee.lobby import Lobbies, seat_name
from bot.referee.pace import DAY
from bot.referee.referee import Referee
from bot.referee.rights import moderates
from bot.referee.seats import Seats
from bot.referee.sitting import Caller, Sitting
from bot.referee.storing import Clerk
from bot.referee.wishes import understood
from config.mail import read_address
from games.prose import listed
from games.refusals import Refusal
from games.vocabulary import plain_words
from storage import mailboxes, news, people
from storage.games import Status
from storage.mail_out import Why, person_as_payer
from storage.mailboxes import Invitation, Mailbox
from storage.news import News, Who

MOST_A_DAY = 12
MOST_TO_ONE_GAME = 2


def _must_have_room(sitting: Sitting, name: str) -> str:
    """Returns the name for the seat."""
    if sitting.imported and sitting.status == Status.LOBBY:
        return sitting.names[sitting.seat_called(name)]
    if sitting.status != Status.LOBBY:
        sitting.must_be_running()
        if not (offered := [seat.name for seat in sitting.row.seats if seat.offered]):
            raise Refusal("The game has started, and no seat is open. A player or a moderator must open one first.")
        if same := [one for one in offered if plain_words(one) == plain_words(name)]:
            return same[0]
        if len(offered) > 1:
            raise Refusal(
                f"Several seats are open. Invite them under the name of the one to take: {listed(offered, 'or')}. "
                "They can choose their own as they accept."
            )
    elif len(sitting.names) >= sitting.game.players[-1]:
        raise Refusal(f"The lobby is full: {sitting.game.title} takes up to {sitting.game.players[-1]}.")
    return seat_name(name, sitting.names)


@dataclass(frozen=True)
class Invitations:
    referee: Referee

    async def invite(self, caller: Caller, game: int, address: str, name: str) -> str:
        if "@" in name or not plain_words(name):
            raise Refusal(
                "Give a name for the table to know them by. It must not be their address, which stays private."
            )
        async with self.referee.holding(game) as sitting, self.referee.writing() as clerk:
            if not (sitting.seats_of(caller) or await moderates(clerk.session, caller, sitting.row.table.server)):
                raise Refusal("Only a player in this game, or a moderator, can invite somebody to it.")
            name = _must_have_room(sitting, name)
            inviter = seat_name(caller.name, [])
            what = f"{inviter} invites you to a game of {sitting.game.title}, as {name}."
            person, sent = await self._ask(clerk, caller, address, game, name, what)
            if sent:
                item = News("{0} has invited {1} by email.", (Who(person, inviter), Who(None, name)))
                await clerk.announce(sitting, item)
                return f"I have invited {name}, who gets a seat by replying. The table will not see the address."
        return f"I sent nothing, as that address has not answered an earlier mail of mine. {self._way_in}"

    async def link(self, caller: Caller, address: str) -> str:
        name = seat_name(caller.name, [])
        what = (
            f"{name}, a player on Discord, says that this address is theirs. If you are {name}, say yes: that account "
            "and this address will then share all their seats, and you can play from either. If you are not, do not."
        )
        async with self.referee.writing() as clerk:
            _, sent = await self._ask(clerk, caller, address, 0, name, what)
        if sent:
            return "I have sent a mail to that address. Reply to it with yes, and the two are linked."
        return f"I sent nothing, as that address has not answered an earlier mail of mine. {self._way_in}"

    @property
    def _way_in(self) -> str:
        mail = self.referee.settings.mail
        return f"Its owner can still accept, by writing to {mail and mail.address}."

    async def _ask(
        self, clerk: Clerk, caller: Caller, address: str, game: int, name: str, what: str
    ) -> tuple[int, bool]:
        """Returns who is asking, and whether a mail goes."""
        session, mail = clerk.session, self.referee.settings.mail
        if not mail:
            raise Refusal("This bot has no mailbox, so it cannot play by email. Whoever runs it can give it one.")
        if (address := understood("address", read_address, address)) == mail.address:
            raise Refusal("That is my own address. Give the player's.")
        person = await people.person_for(session, caller.account)
        if await mailboxes.count_invitations(session, person, clerk.now - DAY) >= MOST_A_DAY:
            raise Refusal(f"That is more than the {MOST_A_DAY} invitations that I send for one person in a day.")
        mailbox = await mailboxes.add(session, address)
        earlier = await mailboxes.invitations(session, mailbox.id)
        here = [one for one in earlier if game and one.game == game]
        if len(here) >= MOST_TO_ONE_GAME or not all(one.answered for one in here):
            raise Refusal("That address has been invited to this game already, and can still reply yes to that mail.")
        number = await mailboxes.invite(session, mailbox.id, game, person, name, clerk.now)
        unanswered = any(not one.answered and one.person == person for one in earlier) or (
            not mailbox.confirmed and mailbox.asked_at
        )
        if unanswered or mailbox.stopped:
            return person, False
        await mailboxes.change(session, mailbox, asked_at=clerk.now)
        content = {"invitation": number, "what": what}
        await clerk.mailing.add(mailbox.id, 0, Why.INVITATION, content, payer=person_as_payer(person))
        return person, True

    async def accept(self, mailbox: Mailbox, invitation: Invitation, name: str) -> str:
        referee, caller = self.referee, Caller(mailbox.account, name or invitation.name)
        if not invitation.game:
            async with referee.writing() as clerk:
                for other in await mailboxes.of_person(clerk.session, invitation.person):
                    if other.id != mailbox.id:
                        await mailboxes.remove(clerk.session, other)
                await people.link(clerk.session, mailbox.account, invitation.person)
            return "This address is linked. Your turns now come here too."
        async with referee.database.transaction() as session:
            person = await people.person_for(session, mailbox.account)
            await news.recognise(session, invitation.game, Who(person, invitation.name))
        sitting, lobbies = await referee.sitting(invitation.game), Lobbies(referee)
        if sitting.seats_of(caller):
            return "You have a seat in this game already."
        if sitting.status == Status.PLAYING and (seats := [s.name for s in sitting.row.seats if s.offered]):
            seat = invitation.name if invitation.name in seats else ""
            return f"You have taken over from {await Seats(referee).take(caller, sitting.id, seat)}."
        if sitting.imported:
            return f"You will play {await Imports(referee, lobbies).take_seat(caller, sitting.id, invitation.name)}."
        return f"You have joined as {await lobbies.join(caller, sitting.id, holding=0)}."

    async def tell_table(self, invitation: Invitation, text: str) -> None:
        """`text` has {0} for whoever was invited."""
        if invitation.game:
            async with self.referee.holding(invitation.game) as sitting, self.referee.writing() as clerk:
                if sitting.status in (Status.LOBBY, Status.PLAYING):
                    inviter = [at for at, seat in enumerate(sitting.row.seats) if seat.person == invitation.person]
                    await clerk.announce(sitting, News(text, (Who(None, invitation.name),)), inviter)
