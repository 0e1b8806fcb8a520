"""Proposing moves to a teammate, and accepting them."""

from dataclasses import dataclass

from bot.referee.core.caller import Caller
from bot.referee.core.jobs import compute
from bot.referee.core.match import Outdated
from bot.referee.core.referee import Referee, Report
from bot.referee.play.preview_service import preview_for
from bot.referee.play.typed_moves import play_line
from games.refusals import Refusal
from storage import announcements
from storage.announcements import Announcement, MovesProposed


@dataclass(frozen=True)
class Proposals:
    """Announces proposed moves in a cooperative game, and plays those that are accepted."""

    referee: Referee

    async def propose(self, caller: Caller, game: int, line: str) -> None:
        """Announce a line of moves for an awaited teammate to accept."""
        async with self.referee.updating(game) as update:
            match = update.match
            if not match.game.cooperative:
                raise Refusal("Moves can be proposed only in a cooperative game.")
            tried = await compute(preview_for, match, caller, line)
            decision = match.decisions.get(tried.seat)
            if tried.later or not decision or decision.secret or not tried.made or (tried.menu and tried.menu.so_far):
                raise Refusal("You can propose only whole moves, for somebody whose turn it is.")
            who = match.who(match.seats_of(caller)[0]), match.who(tried.seat)
            words = "; ".join(tried.spellings)
            action = MovesProposed(tried.seat, match.decision_id(tried.seat), words, tried.reveals)
            update.announce(Announcement(f'{{0}} proposes for {{1}}: "{words}".', who, action=action), [tried.seat])

    async def accept(self, caller: Caller, game: int, number: int) -> Report:
        """Play the moves proposed in the announcement with this number."""
        async with self.referee.updating(game) as update:
            async with self.referee.database.reading() as session:
                item = await announcements.load(session, number)
            if not item or item.game != game or not isinstance(item.action, MovesProposed):
                raise Outdated("I have no record of that proposal.")
            seat = item.action.seat
            if seat not in update.match.moving_seats(caller):
                raise Refusal(f"That proposal is for {update.match.names[seat]} to accept.")
            update.match.answering(caller, item.action.decision, seat)
            unplayed = await compute(play_line, update, [seat], item.action.moves)
        return Report.of(update, str(unplayed or ""))
