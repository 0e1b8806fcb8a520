"""Stories made of random parts of the format's vocabulary, to show that any mixture can be played and drawn."""

from dataclasses import fields
from random import Random
from typing import get_args, get_type_hints

from games.campaigns import ExitKind
from games.chance import Shuffler
from games.interface import placeholder_names
from games.pandemic.board import COLOURS
from games.pandemic.classic.board import CITIES
from games.pandemic.legacy import campaign
from games.pandemic.legacy.board import LINKS
from games.pandemic.legacy.story import format as of
from games.pandemic.legacy.story.packing import packed
from games.playout import playout
from renderer.registry import RENDERERS
from tests.support.legacy import LEGACY, assert_sound


class Author(Random):
    """Writes a random campaign file."""

    def one(self, kind, key):
        return self.choice(get_args(get_type_hints(kind)[key]))

    def some(self, items, least=0, most=3):
        return tuple(self.sample(list(items), self.randint(least, most)))

    def traits(self):
        def value(trait):
            return self.choice((-1, 1)) if type(trait.default) is int else True

        chosen = {trait.name: value(trait) for trait in self.some(fields(of.Traits), 1, 4)}
        return of.Traits(**chosen | {"looks_ahead": abs(chosen.get("looks_ahead", 0))})

    def effects(self):
        what = self.choice(("station", "hut"))
        return tuple(
            of.Effect(self.one(of.Effect, "do"), self.some(CITIES, 1, 8), self.randint(1, 3), what) for _ in "ab"
        )

    def objective(self):
        goal = self.one(of.Objective, "goal")
        what = self.choice(
            {"act": ("poke", "prod"), "deliver": ("crate",), "build": ("hut", "station")}.get(goal, ("station",))
        )
        details = {
            "colours": self.some(COLOURS, 0, 1),
            "cities": self.some(CITIES, goal == "clear"),
            "spread": self.random() < 0.5,
        }
        return of.Objective(
            name="Aim", goal=goal, what=what, count=self.randint(2, 4), mandatory=self.random() < 0.3, **details
        )

    def structure(self, route):
        details = {"costs": self.one(of.Structure, "costs"), "shape": self.one(of.Structure, "shape"), "route": route}
        return of.Structure(name="Thing", powers=self.some(get_args(of.Power)), lasting=self.random() < 0.5, **details)

    def action(self, name):
        details = {key: self.one(of.Action, key) for key in ("does", "costs", "once")}
        return of.Action(name=name, at=self.choice(("", "", "station", "hut", "rover")), **details)

    def rule(self):
        colours = {key: self.some(COLOURS, 0, 2) for key in ("stows_away", "festers", "lingers", "cured_at_home")}
        links = {key: (self.some(CITIES, 2, 2),) for key in ("lanes", "flyways")}
        brings = ("hut", "rover", "poke", "prod", "crate")
        return of.Rule(
            name="Law", slot="a", text="Obey.", brings=brings, closes=self.some(LINKS, 0, 20), **colours, **links
        )

    def script(self):
        words = {"brief": "Odd", "name": "Oddity"}
        events = {
            word: of.Event(does=self.one(of.Event, "does"), count=self.randint(1, 4), stickers=stickers, **words)
            for word, stickers in (("gift", 0), ("boon", 0), ("perk", 9))
        }
        things = {
            "objective": {word: self.objective() for word in ("aim", "end", "wish")},
            "rule": {"law": self.rule()},
            "character": {word: of.Character(traits=self.traits(), **words) for word in ("hero", "sidekick")},
            "upgrade": {"knack": of.Upgrade(traits=self.traits(), **words)},
            "scar": {"limp": of.Scar(traits=self.traits(), **words)},
            "event": events,
        }
        added = tuple(word for shelf in things.values() for word in shelf)
        deck = (
            of.Card(
                title="One",
                text="First.",
                add=added,
                destroy=("scientist", "researcher", "medic", "generalist", "volunteers", "field-clinic"),
                effects=self.effects(),
            ),
            of.Card(stop=self.choice(of.MID_GAME), count=2),
            of.Card(title="Two", text="Second.", destroy=self.some(added, 0, 2), effects=self.effects()),
        )
        return of.Script(
            format=of.FORMAT,
            version=of.VERSION,
            title="Anything",
            objectives_needed=(2, 2),
            deck=deck,
            structure={"hut": self.structure(()), "rover": self.structure(self.some(CITIES, 1, 5))},
            action={"poke": self.action("Poke"), "prod": self.action("Prod")},
            cargo={
                "crate": of.Cargo(
                    name="Crate", cities=self.some(CITIES, 1, 5), to=self.some(CITIES), fragile=self.random() < 0.5
                )
            },
            **things,
        )


def test_any_mixture_of_the_vocabulary_can_be_played_by_anybody(full):
    for seed in range(30 if full else 8):
        author, computer, names = Author(seed), seed % 4 == 0, placeholder_names(2 + seed % 3)
        stored = campaign.to_json(campaign.Campaign(packed(author.script()), campaign.CampaignState()))
        while LEGACY.next_game(stored):
            for step, outcome in playout(
                LEGACY, {}, [LEGACY.computer_preferences] * len(names), author, computer, stored
            ):
                position = outcome.position
                assert_sound(position)
                LEGACY.narrate(outcome.log_events, names)
                if (
                    not computer
                    and step.move.startswith(("drive", "end"))
                    and author.random() < 0.2
                    and not position.state.ending
                ):
                    seat = LEGACY.decisions(position, names)[0].seat
                    LEGACY.play(
                        position, seat, LEGACY.advice(LEGACY.view(position, seat)).move, names, Shuffler(author)
                    )
            assert LEGACY.result(position) and LEGACY.topics_in(position)
            assert RENDERERS["legacy"].scene(LEGACY.view(position, None), names).pieces
            stored = LEGACY.campaign_after(position, ExitKind.AS_IT_STANDS)
            assert LEGACY.chronicle(stored)
