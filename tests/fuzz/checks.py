"""What the fuzz targets share: where examples come from, and what must hold after any input."""

import json
import re
from contextlib import contextmanager
from itertools import islice
from pathlib import Path
from random import Random

from config.settings import BadSetting
from games.options import with_defaults
from games.playout import playout
from games.refusals import Refusal
from renderer.registry import draw

ROOT = Path(__file__).parents[2]
NAMES = ("Ana", "Ben", "Cy")
LONGEST_REFUSAL = 2000


def documented(page):
    """Return whatever a page of the manual sets as code."""
    return re.findall(r"`([^`\n]+)`", (ROOT / "docs" / f"{page}.md").read_text(encoding="utf-8"))


@contextmanager
def clear_refusals():
    try:
        yield
    except (Refusal, BadSetting) as refusal:
        assert 0 < len(str(refusal)) <= LONGEST_REFUSAL, "a refusal must fit in a message"
        str(refusal).encode()


def played(game, seed, campaign=None, most=None):
    """A game with options drawn at random. Returns those, and each step with its outcome."""
    source = Random(seed)
    options = {option.key: source.choice(list(option.values)) for option in game.options}
    asking = with_defaults(game.preferences, {one.key: "ask" for one in game.preferences if "ask" in one.values})
    return options, list(islice(playout(game, options, [asking] * len(NAMES), source, campaign=campaign), most))


def use(game, position, names, picture=False):
    """What any front end would do with it next."""
    assert game.to_json(game.from_json(json.loads(json.dumps(stored := game.to_json(position))))) == stored
    said = [game.stage(position), *(topic.text for topic in game.topics_in(position))]
    for decision in game.decisions(position, names):
        view = game.view(position, decision.seat)
        said += [decision.detail, *game.briefing(view, names), *(c.label for c in game.menu(view, "", names).choices)]
    "".join(said).encode()
    if picture:
        draw(game.name, game.view(position, None), names, "")
