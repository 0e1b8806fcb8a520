"""A table's campaign. It is read from the last game's position, so the two cannot disagree."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.referee.core.match import Match
from games.campaigns import Campaign, ExitKind, HasCampaign
from games.interface import AnyGame, Topic
from games.registry import GAMES
from storage import campaigns, games
from storage.database import Session
from storage.games import Seat, Status

EXIT_KINDS = {Status.CANCELLED: ExitKind.ABANDONED, Status.VOID: ExitKind.VOID}
WITH_CAMPAIGNS = [game for game in GAMES.values() if isinstance(game, HasCampaign)]


@dataclass(frozen=True)
class TableCampaign:
    """A campaign as it stands at one table."""

    game: HasCampaign
    campaign: Campaign
    last: Match | None
    """Its latest game, if it has had one."""

    @property
    def next_game(self) -> str | None:
        return self.game.next_game(self.campaign)

    def for_seats(self, seats: Sequence[Seat]) -> Campaign:
        """Return the campaign for a new seating, in which whoever played last time keeps what was theirs."""
        unclaimed = dict(enumerate(self.last.seats if self.last else ()))
        former: list[int | None] = []
        for seat in seats:
            own = [at for at, was in unclaimed.items() if was.person == seat.person]
            former.append(min(own, key=lambda at: unclaimed[at].name != seat.name, default=None))
            unclaimed = {at: was for at, was in unclaimed.items() if at != former[-1]}
        return self.game.reseated(self.campaign, former)


def campaign_of(match: Match) -> TableCampaign | None:
    """Return the campaign as this game leaves it, if it is part of one."""
    game = match.game
    if not isinstance(game, HasCampaign) or match.row.position is None:
        return None
    exit_kind = EXIT_KINDS.get(match.status, ExitKind.AS_IT_STANDS)
    return TableCampaign(game, game.campaign_after(match.position, exit_kind), match)


async def campaign_at(session: Session, place: str, game: AnyGame) -> TableCampaign | None:
    """Return this place's campaign of a game, finished or not."""
    if not isinstance(game, HasCampaign):
        return None
    last = await games.load(session, await campaigns.last_started(session, place, game.name) or 0)
    if not (last and last.status == Status.PLAYING) and (fresh := await campaigns.get(session, place, game.name)):
        return TableCampaign(game, fresh, None)
    return campaign_of(Match(last)) if last else None


async def unfinished_at(session: Session, place: str, game: AnyGame) -> TableCampaign | None:
    """Return this place's campaign of a game, if it has a game still to play."""
    found = await campaign_at(session, place, game)
    return found if found and found.next_game else None


async def topics_for(session: Session, match: Match) -> tuple[Topic, ...]:
    """Return the rules that can be looked up. In a campaign's lobby, they are as the last game left them."""
    if match.row.position is None:
        carried = await unfinished_at(session, match.table.place, match.game)
        if not (carried and carried.last):
            return match.game.topics
        match = carried.last
    return match.game.topics_in(match.position)
