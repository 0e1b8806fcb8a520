"""Games that a table plays one after another, each starting from what the last one left."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Any, Protocol, runtime_checkable

from games.chance import Chance
from games.interface import AnyGame, Line, Outcome, Subject

Campaign = dict[str, Any]
"""A campaign's state between games, as JSON with a `format` number. It holds the whole story, so it is secret."""


@dataclass(frozen=True, kw_only=True)
class StoryCard(Line):
    """A piece of story, which a front end may set apart under its title. `text` has both parts on one line."""

    title: str
    body: str


class ExitKind(StrEnum):
    """How a game of a campaign came to an end."""

    AS_IT_STANDS = "as it stands"
    ABANDONED = "abandoned"
    VOID = "void"


@runtime_checkable
class HasCampaign(Protocol):
    """A game that is played as a campaign.

    Each position holds its whole campaign, so no undo or rewind can make the two disagree.
    """

    def new_campaign(self, file: bytes | None) -> Campaign:
        """Start a campaign from a group's own file or, for None, from ours.

        A Refusal names each mistake in the file.
        """

    def set_up_in(
        self, campaign: Campaign, /, players: int, options: Mapping[str, str], chance: Chance
    ) -> Outcome[Any]:
        """Set up the campaign's next game. `Game.set_up` gives the first game of our own campaign."""

    def reseated(self, campaign: Campaign, former_seats: Sequence[int | None], /) -> Campaign:
        """Return the campaign for the next game's players, given the seat that each had in the last one."""

    def campaign_after(self, position: Any, exit_kind: ExitKind, /) -> Campaign:
        """Return the campaign as this game leaves it."""

    def campaign_before(self, position: Any) -> Campaign:
        """Return the campaign as this game began, with only the story read so far, so that it is safe to export."""

    def next_game(self, campaign: Campaign, /) -> str | None:
        """Name the next game, such as "January, second try". None once the campaign is over."""

    def calendar(self, campaign: Campaign, /) -> list[list[bool]]:
        """Return, for each month, whether each of its games so far was won."""

    def chronicle(self, campaign: Campaign, /) -> list[str]:
        """Describe the calendar, objectives, rules, characters and story, leaving out what is still sealed."""

    def campaign_picture(self, campaign: Campaign, /) -> Subject:
        """Return the subject from which the game's renderer draws the calendar and characters."""


def set_up(
    game: AnyGame, campaign: Campaign | None, players: int, options: Mapping[str, str], chance: Chance
) -> Outcome[Any]:
    """Set up the campaign's next game, or a game on its own if there is no campaign."""
    if campaign is not None and isinstance(game, HasCampaign):
        return game.set_up_in(campaign, players, options, chance)
    return game.set_up(players, options, chance)
