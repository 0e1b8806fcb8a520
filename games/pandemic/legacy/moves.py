"""Legacy's moves. The story's are among them only while their rules are in play, so no refusal can name one early."""

from collections.abc import Callable
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any

from games.pandemic.classic import actions as classic
from games.pandemic.classic import travel
from games.pandemic.classic.moves import MOVES
from games.pandemic.legacy import actions, proposals, story_moves
from games.pandemic.legacy.events import effects_in
from games.pandemic.legacy.play import Play
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.format import Event
from games.pandemic.legacy.travel import Journey, World
from games.pandemic.legacy.turn import STEPS
from games.pandemic.legacy.unlocked import Unlocked
from games.pandemic.mover import Plan
from games.pandemic.moves import ACTION, Edition, Move
from games.pandemic.state import Asked


def _amendment(label: str, read: Callable[[Any], Plan], *aliases: str) -> Move:
    return Move(label, read, (Asked.PROPOSAL,), aliases, unasked=proposals.is_open)


def _sharing(word: str, read: Callable[[Any], Plan]) -> Move:
    return replace(MOVES[word], read=partial(actions.sharing, read), unasked=actions.can_share_free)


TRAVEL: dict[str, Callable[..., Plan]] = {
    **{way: partial(travel.own_journey, way) for way in ("drive", "shuttle", "direct", "charter", "join")},
    "go": partial(travel.go, False),
    "goto": travel.go_to,
    "fly": partial(travel.go, True),
    "dispatch": travel.dispatch,
}
ACTIONS = {
    "treat": replace(MOVES["treat"], read=actions.treat),
    "cure": replace(MOVES["cure"], read=actions.cure, unasked=actions.can_cure_free),
    **{word: replace(MOVES[word], read=partial(read, kind=Journey)) for word, read in TRAVEL.items()},
    "build": replace(MOVES["build"], read=actions.build),
    "give": _sharing("give", classic.give),
    "take": _sharing("take", classic.take),
    "share": _sharing("share", classic.share),
}
CARGO = {
    "load": Move("Load", story_moves.load, ACTION, ("pick up", "collect")),
    "deliver": Move("Deliver", story_moves.deliver, ACTION, ("unload",)),
}
ANSWERS = {
    "order": MOVES["order"],
    "scar": Move("Choose scar", actions.scar, (Asked.SCAR,)),
    "agree": Move(
        "Agree", proposals.agree, (Asked.CONSENT, Asked.PROPOSAL), ("yes", "ok", "accept"), unasked=proposals.is_open
    ),
    "character": _amendment("Change character", proposals.character),
    "decide": _amendment("Change the decision", proposals.decide),
    "fund": _amendment("Swap a funded Event", proposals.fund),
    "start": _amendment("Change starting city", proposals.start),
    "upgrade": _amendment("Change an upgrade", proposals.upgrade),
    "name": _amendment("Give a name", proposals.name, "call"),
    "funding": _amendment("Correct funding", proposals.funding),
    "object": _amendment("Object", proposals.object_to),
}


def edition_of(state: State) -> Edition:
    stop = state.unlocked.stop
    cure_turns_a_card = stop is not None and stop.stop == "cure" and len(state.cured) + 1 >= stop.count
    reveals_cards = {"agree": proposals.reveals_cards(state), "cure": cure_turns_a_card}
    return _edition(state.unlocked, tuple(move for move, reveals in reveals_cards.items() if reveals))


@lru_cache(maxsize=32)
def _edition(unlocked: Unlocked, revealing: tuple[str, ...]) -> Edition:
    moves = ACTIONS | (CARGO if unlocked.cargo else {})
    for word, action in unlocked.actions.items():
        moves[word] = Move(action.name, partial(story_moves.act, word), ACTION)
    for word, structure in unlocked.structures.items():
        if not structure.route:
            build = partial(story_moves.build, word)
            moves[f"build-{word}"] = Move(f"Build {structure.name}", build, ACTION, (f"build a {structure.name}",))
    forecasts = (f"event {word}" for word in unlocked.box.events if unlocked.lookup(Event, word).does == "forecast")
    return Edition(Play, moves | ANSWERS, effects_in(unlocked), STEPS, (*revealing, *forecasts), World)
