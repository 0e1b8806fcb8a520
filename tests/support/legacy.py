"""Positions and campaigns of Pandemic Legacy made to order."""

import re
from collections import Counter
from pathlib import Path
from random import Random

from games.campaigns import ExitKind
from games.chance import Shuffler
from games.options import with_defaults
from games.pandemic.board import COLOURS
from games.pandemic.classic.board import CITIES
from games.pandemic.decks import EPIDEMIC
from games.pandemic.legacy import campaign
from games.pandemic.legacy.permanent_changes import PermanentChanges
from games.pandemic.legacy.play import Play
from games.pandemic.legacy.state import LegacyDecks, State
from games.pandemic.legacy.story.packing import our_story
from games.pandemic.legacy.unlocked import ReadPassage, StoryProgress, unlocked_by
from games.pandemic.position import Position
from games.pandemic.state import Ask, Asked, Player
from games.playout import playout
from games.registry import GAMES
from tests.support.scenario import NAMES, AnyScenario

LEGACY = GAMES["legacy"]
OURS = our_story()
FORMAT_PAGE = (Path(__file__).parents[2] / "docs/campaign-files.md").read_text(encoding="utf-8")
EXAMPLE = re.search(r"```toml\n(.*?)```", FORMAT_PAGE, re.DOTALL)[1]
HEADER = 'format = "turnpost-campaign"\nversion = 1\ntitle = "A Test"\n'
FORK = """format = "turnpost-campaign"
version = 2
title = "A Fork"
objectives_needed = [1, 2]
objective.goal = { name = "Goal", goal = "cure", count = 4 }
objective.more = { name = "More", goal = "cure" }
dossier.land = { title = "Boots", text = "On foot." }
dossier.sea = { title = "Sails", text = "By water." }
deck = [
  { title = "Start", text = "Set out.", add = "goal" },
  { stop = "month end" },
  { title = "The Fork", text = "{red} has {fallen}. {first} asks {medic}.", options = [
    { label = "Go by land", open = "land" }, { label = "Go by sea", open = "sea" }] },
  { stop = "february" },
  { after = "land", title = "Blisters", text = "Ouch.", add = "more" },
  { after = "sea", title = "Landfall", text = "At last.", add = "more" },
]
"""


def player(city="atlanta", hand="", role=""):
    return Player(hand.split(), role, city)


def _bookmark(story, words):
    """With the whole deck read, but only the passages that add these things heard."""
    script = story.script
    heard = [
        *(ReadPassage(0, card=at) for at in range(len(script.deck))),
        *(ReadPassage(0, dossier=key) for key in script.dossier),
    ]
    return StoryProgress(len(script.deck), tuple(one for one in heard if set(one.passage(script).add) & set(words)))


class Scenario(AnyScenario):
    """Ana's turn on an empty board, with `opened` in play and nothing more to read. `marks` are the ledger's."""

    game = LEGACY

    def __init__(
        self,
        *players,
        opened="",
        story=OURS,
        marks=(),
        cubes=(),
        draw="",
        infect="",
        bottom="",
        preferences=(),
        **fields,
    ):
        players = [*players, *(player("sydney") for _ in range(2 - len(players)))]
        spare = [role for role in ("generalist", "researcher", "dispatcher") if role not in {p.role for p in players}]
        for one in players:
            one.role = one.role or spare.pop(0)
        bookmark, ledger = (
            _bookmark(story, opened.split()),
            PermanentChanges(team=[p.role for p in players], **dict(marks)),
        )
        unlocked = unlocked_by(story, bookmark)
        fields = {
            **{"turn": 1, "actions": 4, "asks": [Ask(Asked.TURN, 0, 0)], "month": ledger.month, "retry": False},
            **{"carried": [""] * len(players), "head_start": [0] * len(players)},
            "waiting": {word: list(cargo.cities) for word, cargo in unlocked.cargo.items()},
            **fields,
        }
        state = State(players, 5, unlocked=unlocked, bookmark=bookmark, ledger=ledger, **fields)
        for city, count in dict(cubes).items():
            for colour, number in count.items() if isinstance(count, dict) else [(CITIES[city].colour, count)]:
                state.cubes[colour][city] = number
        used = {*draw.split(), *state.player_discards, *(card for one in players for card in one.hand)}
        turned = {*infect.split(), *bottom.split(), *state.infection_discards}
        decks = LegacyDecks(
            draw.split() + [city for city in reversed(CITIES) if city not in used],
            infect.split() + [city for city in CITIES if city not in turned] + bottom.split(),
            campaign.Campaign(story, campaign.CampaignState(ledger.copy(), bookmark)),
        )
        self._begin(Position(state, decks), preferences)

    def _begin(self, position, preferences=(), log_events=()):
        self.position, self.log_events = position, list(log_events)
        self.names = NAMES[: len(position.state.players)]
        self.preferences = [with_defaults(LEGACY.preferences, dict(preferences)) for _ in self.names]

    @property
    def ledger(self):
        return self.state.ledger

    def agreed(self):
        for name in self.awaited:
            self.play("agree", by=name)
        return self

    def ended(self, won):
        """As if the game had just been decided."""
        play = Play(self.position, Shuffler(Random(1)))
        play.end_game("won" if won else "cards")
        play.finish_game()
        self.last = play.outcome("")
        self.position = self.last.position
        self.log_events += self.last.log_events
        return self

    def after(self, parting=ExitKind.AS_IT_STANDS):
        return LEGACY.campaign_after(self.position, parting)


class Month(Scenario):
    """A campaign's next game, just set up."""

    def __init__(self, stored=None, players=2, seed=1):
        self.last = LEGACY.set_up_in(stored or LEGACY.new_campaign(None), players, {}, Shuffler(Random(seed)))
        self._begin(self.last.position, log_events=self.last.log_events)


def after_results(results, stored=None):
    """The campaign, once games have been won ("W") and lost ("L") without a move being made."""
    stored = stored or LEGACY.new_campaign(None)
    for result in results:
        stored = Month(stored).agreed().ended(result == "W").agreed().after()
    return stored


def whole_campaign(seed, players=2, computer=False, file=None):
    """Each game's steps and outcomes."""
    stored, source = LEGACY.new_campaign(file), Random(seed)
    while LEGACY.next_game(stored):
        preferences = [{one.key: source.choice(list(one.values)) for one in LEGACY.preferences} for _ in range(players)]
        played = list(playout(LEGACY, {}, preferences, source, computer, stored))
        yield played
        stored = LEGACY.campaign_after(played[-1][1].position, ExitKind.AS_IT_STANDS)


def assert_sound(position):
    state, decks = position.state, position.decks
    cards = Counter([*(card for one in state.players for card in one.hand), *decks.player, *state.player_discards])
    epidemics = cards.pop(EPIDEMIC, 0) + state.epidemics + state.steps.count("epidemic")
    assert epidemics == 5 or state.ending or not state.turn
    assert cards == Counter([*CITIES, *state.funded])
    assert sorted([*decks.infection, *state.infection_discards, *state.resilient]) == sorted(CITIES)
    assert len(set(state.stations)) == len(state.stations) <= 6
    assert all(state.panic(city) < 2 for city in (*state.stations, *state.ledger.stickers))
    assert all(len(set(scars)) == len(scars) <= 2 for scars in state.ledger.scars.values())
    assert not {one.role for one in state.players} & set(state.ledger.lost)
    assert state.actions >= 0
    for colour in COLOURS:
        assert state.cubes_left(colour) >= 0
        assert all(0 < cubes <= 3 for cubes in state.cubes[colour].values())
    for word, cargo in state.unlocked.cargo.items():
        assert len(state.waiting[word]) + [*state.carried, *state.delivered].count(word) == len(cargo.cities)
