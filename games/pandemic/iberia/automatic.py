"""Answers that nobody need be asked for: the only legal one, or the one that a player's preferences give."""

from collections.abc import Sequence

from games.interface import Preferences, stand_in_names
from games.options import Option
from games.pandemic.board import FULL_CITY
from games.pandemic.iberia.answers import spread_of, starting_cities
from games.pandemic.iberia.board import BORDERING, LINKED, REGIONS
from games.pandemic.iberia.cards import EVENTS
from games.pandemic.iberia.events import PLANS, why_unplayable
from games.pandemic.iberia.mover import Mover
from games.pandemic.iberia.position import View
from games.pandemic.iberia.spread import Ending, absorptions, guards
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
        "Moving my pawn or cards",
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
        case Asked.ABSORB if wishes["tokens"] == "auto":
            return "absorb {} {}".format(*_best_absorption(state))
        case Asked.OUTBREAK if wishes["tokens"] == "auto":
            return f"outbreak {_most_urgent_outbreak(state)}"
    return None


def _worth_stopping(view: View, seat: int, pauses: str) -> bool:
    state = view.state
    assert state.pause
    if pauses == "never" or (pauses == "epidemic" and state.pause.moment != AFTER_EPIDEMIC):
        return False
    mover = Mover(view, seat, stand_in_names(len(state.players)), Reader(""))
    playable = {card for card in mover.hand if card in EVENTS and not why_unplayable(mover, card, without=card)}
    if pauses == "always":
        return bool(playable)
    if PLANS in playable:
        playable |= {card for card in state.player_discards if card in EVENTS and not why_unplayable(mover, card)}
    return bool(playable & (CHANGE_INFECTION | MOVE_THE_NURSE if state.prevention else CHANGE_INFECTION))


def _best_absorption(state: State) -> tuple[str, str]:
    """Avoid outbreaks, then cubes, above all in fuller cities; then keep the tokens beside the worst trouble."""
    spread = spread_of(state)
    cubes = state.cubes[spread.colour]

    def worth(region: str) -> int:
        return sum(1 + max(state.cubes_in(city).values(), default=0) ** 2 for city in REGIONS[region].cities)

    def harm(ending: Ending) -> tuple[int, int, int, float]:
        tokens, through = ending
        outbreaks = sum(cubes.get(city, 0) + through.count(city) > FULL_CITY for city in set(through))
        # The root makes a region's last token count for more than its spares.
        cover = sum(worth(region) * left**0.5 for region, left in tokens)
        return outbreaks, len(through), sum(cubes.get(city, 0) for city in through), -cover

    choices = absorptions(state, spread)
    return min(choices, key=lambda choice: min(map(harm, choices[choice])))


def _most_urgent_outbreak(state: State) -> str:
    """First the outbreak whose fullest neighbours the tokens can still save."""
    spread = spread_of(state)
    cubes = state.cubes[spread.colour]

    def at_stake(source: str) -> list[int]:
        saved = (city for city in LINKED[source] if city not in spread.burst and guards(state.tokens, city))
        return sorted((cubes.get(city, 0) for city in saved), reverse=True)

    return max(spread.waiting, key=at_stake)
