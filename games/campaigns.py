"""Games that a table plays one after another, each starting from what the last one left."""

from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, Protocol, runtime_checkable

from games.chance import Chance
from games.interface import AnyGame, Outcome

Campaign = dict[str, Any]
"""As JSON, with a `format` number. It holds its own copy of its story, so it is secret."""


class ExitKind(StrEnum):
    """How a game was left."""

    AS_IT_STANDS = "as it stands"
    ABANDONED = "abandoned"
    VOID = "void"


@runtime_checkable
class HasCampaign(Protocol):
    """A position holds its whole campaign, so no undo or rewind can set the two at odds."""

    def new_campaign(self, file: bytes | None) -> Campaign:
        """From a group's own file, or from ours. A refusal names the place and cause of each mistake."""

    def set_up_in(
        self, campaign: Campaign, /, players: int, options: Mapping[str, str], chance: Chance
    ) -> Outcome[Any]:
        """Its next game. `Game.set_up` is the first game of our own campaign."""

    def reseated(self, campaign: Campaign, former_seats: Sequence[int | None], /) -> Campaign:
        """For the next game's players, given the seat that each had in the last one."""

    def campaign_after(self, position: Any, parting: ExitKind, /) -> Campaign: ...

    def campaign_before(self, position: Any) -> Campaign:
        """As this game began, with only the story that has been read by now. It can be shown, and replays this far."""

    def next_game(self, campaign: Campaign, /) -> str | None:
        """Such as "January, second try", or None once the campaign is over."""

    def calendar(self, campaign: Campaign, /) -> list[list[bool]]:
        """For each of its months, whether each game so far was won."""

    def chronicle(self, campaign: Campaign, /) -> list[str]:
        """Its calendar, funding, characters, diseases, story so far and score, with nothing that is still sealed."""


def set_up(
    game: AnyGame, campaign: Campaign | None, players: int, options: Mapping[str, str], chance: Chance
) -> Outcome[Any]:
    if campaign is not None and isinstance(game, HasCampaign):
        return game.set_up_in(campaign, players, options, chance)
    return game.set_up(players, options, chance)
