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

PARTINGS = {Status.CANCELLED: ExitKind.ABANDONED, Status.VOID: ExitKind.VOID}
WITH_CAMPAIGNS = [game for game in GAMES.values() if isinstance(game, HasCampaign)]


@dataclass(frozen=True)
class TableCampaign:
    game: HasCampaign
    campaign: Campaign
    last: Match | None
    """Its latest game, if it has had one."""

    @property
    def next_game(self) -> str | None:
        return self.game.next_game(self.campaign)

    def for_seats(self, seats: Sequence[Seat]) -> Campaign:
        """Whoever played last time is known again, wherever they now sit."""
        unclaimed = dict(enumerate(self.last.row.seats if self.last else ()))
        former: list[int | None] = []
        for seat in seats:
            own = [at for at, was in unclaimed.items() if was.person == seat.person]
            former.append(min(own, key=lambda at: unclaimed[at].name != seat.name, default=None))
            unclaimed = {at: was for at, was in unclaimed.items() if at != former[-1]}
        return self.game.reseated(self.campaign, former)


def campaign_of(match: Match) -> TableCampaign | None:
    """As this game leaves it."""
    game = match.game
    if not isinstance(game, HasCampaign) or match.row.position is None:
        return None
    parting = PARTINGS.get(match.status, ExitKind.AS_IT_STANDS)
    return TableCampaign(game, game.campaign_after(match.position, parting), match)


async def campaign_at(session: Session, place: str, game: AnyGame) -> TableCampaign | None:
    if not isinstance(game, HasCampaign):
        return None
    last = await games.load(session, await campaigns.last_started(session, place, game.name) or 0)
    if not (last and last.status == Status.PLAYING) and (fresh := await campaigns.get(session, place, game.name)):
        return TableCampaign(game, fresh, None)
    return campaign_of(Match(last)) if last else None


async def unfinished_at(session: Session, place: str, game: AnyGame) -> TableCampaign | None:
    found = await campaign_at(session, place, game)
    return found if found and found.next_game else None


async def topics_for(session: Session, match: Match) -> tuple[Topic, ...]:
    """In a lobby, the rules as the last game left them."""
    if match.row.position is None:
        carried = await unfinished_at(session, match.row.table.place, match.game)
        if not (carried and carried.last):
            return match.game.topics
        match = carried.last
    return match.game.topics_in(match.position)
