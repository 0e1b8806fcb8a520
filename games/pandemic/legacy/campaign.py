"""A campaign between two games, and its stored form."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Annotated, Any

from cattrs.gen import make_dict_unstructure_fn

from games.pandemic.legacy.board import MONTHS
from games.pandemic.legacy.permanent_changes import PermanentChanges
from games.pandemic.legacy.story import format as fmt
from games.pandemic.legacy.story.packing import Story, packed, unpacked
from games.pandemic.legacy.story.schema import Within, load_trusted
from games.pandemic.legacy.unlocked import ReadPassage, StoryProgress, Unlocked, unlocked_by
from games.refusals import Refusal
from games.serialization import converter

FORMAT = 1

# A position stores the passages read up to three times over, so each leaves out its defaults.
converter.register_unstructure_hook(
    ReadPassage, make_dict_unstructure_fn(ReadPassage, converter, _cattrs_omit_if_default=True)
)


@dataclass(frozen=True)
class CampaignState:
    """What a campaign carries from one game to the next. Its field names are stored as JSON keys."""

    ledger: PermanentChanges = field(default_factory=PermanentChanges)
    bookmark: StoryProgress = field(default_factory=StoryProgress)
    untold: Annotated[int, Within(0, 400)] = 0
    """How many of the last passages were read as a game was abandoned, and must be shown at the next set-up."""


@dataclass(frozen=True)
class Campaign:
    """A story, and one group's progress through it."""

    story: Story
    standing: CampaignState

    @property
    def unlocked(self) -> Unlocked:
        return unlocked_by(self.story, self.standing.bookmark)

    @property
    def next_game(self) -> str | None:
        *past, games = self.standing.ledger.calendar()
        return game_name(len(past), bool(games)) if len(past) < len(self.story.script.objectives_needed) else None


def game_name(month: int, retry: bool) -> str:
    return f"{MONTHS[month]}, second try" if retry else MONTHS[month]


def to_json(campaign: Campaign) -> dict[str, Any]:
    return {"format": FORMAT, "story": campaign.story.packed, "standing": converter.unstructure(campaign.standing)}


def from_json(stored: Mapping[str, Any]) -> Campaign:
    """Load a campaign, checking all of it, since it may have come in an uploaded game file."""
    if stored.get("format") != FORMAT or not isinstance(stored.get("story"), str):
        raise Refusal("This campaign is damaged, or was saved by a newer Turnpost.")
    campaign = Campaign(unpacked(stored["story"]), load_trusted(CampaignState, stored.get("standing"), "The campaign"))
    if not _matches_story(campaign):
        raise Refusal("The campaign is damaged: it names things that its story does not have.")
    return campaign


def _matches_story(campaign: Campaign) -> bool:
    script, ledger, bookmark = campaign.story.script, campaign.standing.ledger, campaign.standing.bookmark
    if not 0 <= bookmark.place <= len(script.deck) or len(bookmark.heard) > len(script.deck) + len(script.dossier):
        return False
    for entry in bookmark.heard:
        found = entry.dossier in script.dossier if entry.dossier else 0 <= entry.card < bookmark.place
        if not found or entry.month not in range(len(MONTHS)):
            return False
    named: dict[type, list[str]] = {
        fmt.Character: [*ledger.scars, *ledger.upgrades, *ledger.lost, *filter(None, ledger.team)],
        fmt.Scar: [scar for scars in ledger.scars.values() for scar in scars],
        fmt.Upgrade: [upgrade for upgrades in ledger.upgrades.values() for upgrade in upgrades],
        fmt.Event: list(ledger.events.values()),
        fmt.Structure: list(ledger.structures),
    }
    unlocked = campaign.unlocked
    known = all(isinstance(unlocked.known.get(word), kind) for kind, words in named.items() for word in words)
    return known and all(unlocked.lookup(fmt.Event, word).stickers for word in ledger.events.values())


def without_sealed_parts(story: Story, bookmark: StoryProgress) -> Story:
    """Return the story without its unread parts, for export. It reads the same as far as `bookmark`."""
    script, known = story.script, unlocked_by(story, bookmark).known
    read = {entry.card for entry in bookmark.heard}
    deck = tuple(
        card if card.stop or at in read else fmt.Card(only=card.only, after=card.after)
        for at, card in enumerate(script.deck[: bookmark.place + 1])
    )
    by_kind: dict[str, Any] = {
        kind: {word: thing for word, thing in getattr(script, kind).items() if word in known} for kind in fmt.KINDS
    }
    offered = {option.open: fmt.Dossier() for card in deck for option in card.options}
    opened = offered | {word: dossier for word, dossier in script.dossier.items() if word in bookmark.opened}
    return packed(replace(script, deck=deck, dossier=opened, **by_kind))
