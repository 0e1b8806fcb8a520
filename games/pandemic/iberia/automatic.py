"""Answers that nobody need be asked for: the only legal one, or the one that a player's preferences give."""

from collections.abc import Sequence

from games.interface import Preferences, stand_in_names
from games.options import Option
from games.pandemic.board import FULL_CITY
from games.pandemic.iberia.answers import starting_cities
from games.pandemic.iberia.board import BORDERING, REGIONS
from games.pandemic.iberia.chain import Chain, Ending, Foresight, Step
from games.pandemic.iberia.events import why_unplayable
from games.pandemic.iberia.mover import Mover
from games.pandemic.iberia.position import View
from games.pandemic.iberia.state import Ask, Asked, State
from games.pandemic.iberia.turn import AFTER_EPIDEMIC
from games.reader import Reader

PREFERENCES = (
    Option(
        "pauses",
        "Pauses for my Events",
        {
            "epidemic": "after an epidemic, if my Event could change the infection",
            "always": "wherever the rules allow an Event",
            "never": "I play Events only while the game is at rest",
        },
    ),
    Option(
        "consent",
        "Consent to move my pawn or cards",
        {"assume": "teammates need not wait for me", "ask": "ask me every time"},
        {"assume": ("assumed", "auto", "automatic")},
    ),
    Option(
        "tokens",
        "Which token stops a cube",
        {"auto": "choose sensibly for me", "ask": "ask me when it makes a difference"},
        {"auto": ("automatic",)},
    ),
)

CHANGE_INFECTION = {"good-season", "overseas-migration", "purify-water", "science-triumph"}
MOVE_THE_NURSE = {"government-mobilization", "ships-arrive", "travel-day-and-night"}


def automatic_move(view: View, preferences: Sequence[Preferences]) -> tuple[int, str] | None:
    for ask in view.state.open_asks:
        if move := _answer(view, ask, preferences[ask.seat]):
            return ask.seat, move
    return None


def _answer(view: View, ask: Ask, wishes: Preferences) -> str | None:
    state = view.state
    match ask.kind:
        case Asked.START if len(cities := starting_cities(state, ask.seat)) == 1:
            return f"start {cities[0]}"
        case Asked.PREVENT if len(regions := BORDERING[state.players[ask.seat].city]) == 1:
            return f"prevent {regions[0]}"
        case Asked.CONSENT if wishes["consent"] == "assume":
            return "agree"
        case Asked.PAUSE if not _worth_stopping(view, ask.seat, wishes["pauses"]):
            return "carry-on"
        case Asked.ABSORB | Asked.OUTBREAK if wishes["tokens"] == "auto":
            step = _best_step(state)
            return f"absorb {step.city} {step.region}" if step.region else f"outbreak {step.city}"
    return None


def _worth_stopping(view: View, seat: int, pauses: str) -> bool:
    state = view.state
    assert state.pause
    if pauses == "never" or (pauses == "epidemic" and state.pause.moment != AFTER_EPIDEMIC):
        return False
    mover = Mover(view, seat, stand_in_names(len(state.players)), Reader(""))
    playable = {card for card in state.events_open_to(seat) if not why_unplayable(mover, card, without=card)}
    if pauses == "always":
        return bool(playable)
    return bool(playable & (CHANGE_INFECTION | MOVE_THE_NURSE if state.prevention else CHANGE_INFECTION))


def _best_step(state: State) -> Step:
    """Avoid outbreaks, then cubes, above all in fuller cities; then keep the tokens beside the worst trouble."""
    worth = {
        region: sum(1 + max(state.cubes_in(city).values(), default=0) ** 2 for city in REGIONS[region].cities)
        for region in state.tokens
    }

    def harm(ending: Ending) -> tuple[int, ...]:
        cubes = [count for _, count in ending.cubes]
        # A region's last token counts for more than its spares.
        cover = sum(worth[region] * (2 + left) for region, left in ending.tokens)
        return ending.outbreaks, sum(cubes), cubes.count(FULL_CITY), -cover

    endings = Foresight(Chain.on(state)).endings
    return min(endings, key=lambda step: min(map(harm, endings[step])))
