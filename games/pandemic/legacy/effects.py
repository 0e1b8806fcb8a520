"""The one-off effects of cards, dossiers, win bonuses and rules."""

from games.pandemic.board import FULL_CITY
from games.pandemic.classic.board import CITIES
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy.base_play import BasePlay
from games.pandemic.legacy.story.format import ANY_NUMBER, LASTING, Effect
from games.pandemic.legacy.unlocked import Unlocked
from games.text import counted, listed


def wording(unlocked: Unlocked, effect: Effect) -> str:
    cities, count = listed(map(card_name, effect.cities)), effect.count
    match effect.do:
        case "infect":
            return f"{counted(count, 'more cube')} in {cities}"
        case "relieve":
            return f"{counted(count, 'cube')} fewer in {cities or 'each city that has three'}"
        case "place":
            return f"{unlocked.name(effect.what)} in {cities}"
        case "quiet night":
            return "the next infection is skipped"
        case "actions":
            return f"{counted(count, 'more action')} in each player's next turn"
        case "funding":
            return f"funding {'rises' if count > 0 else 'falls'} by {abs(count)}"
        case "heal":
            return f"each character loses {'their latest scar' if count == 1 else 'their scars'}"
    return f"panic {'rises' if effect.do == 'panic' else 'falls'} by {count} in {cities or 'every city'}"


def for_whom(effect: Effect) -> str:
    """Return the words to add to an effect that needs a certain number of players."""
    return "" if effect.players == ANY_NUMBER else f" (with {listed(map(str, effect.players), 'or')} players)"


def take_effect(play: BasePlay, effect: Effect, cause: str) -> None:
    """Apply and log an effect. Once the game is over, only lasting effects apply."""
    state = play.state
    if len(state.players) not in effect.players or (state.ending and effect.do not in LASTING):
        return
    match effect.do:
        case "infect":
            play.infect(effect.cities * effect.count, cause)
        case "relieve":
            full = [city for city in CITIES if FULL_CITY in state.cubes_in(city).values()]
            play.remove_cubes(list(effect.cities or full) * effect.count, cause)
        case "place":
            if cities := [city for city in effect.cities if play.place(effect.what, city)]:
                play.log("placed", what=state.unlocked.name(effect.what), cities=cities, cause=cause)
        case "panic" | "calm":
            before = {city: state.panic(city) for city in state.ledger.cities_of(effect)}
            state.ledger.apply_lasting(effect)
            for city, level in before.items():
                play.apply_panic(city, level)
        case _:
            state.ledger.apply_lasting(effect)
            state.quiet_night |= effect.do == "quiet night"
            if effect.do == "actions":
                state.head_start = [extra + effect.count for extra in state.head_start]
            play.log("effect", text=wording(state.unlocked, effect), cause=cause)
