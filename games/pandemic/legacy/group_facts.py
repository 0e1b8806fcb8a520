"""What a story can know about the group: the names for its blanks, and the conditions on its cards."""

from games.pandemic.board import COLOURS
from games.pandemic.classic.board import HOME
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy.board import FALLEN
from games.pandemic.legacy.state import State
from games.text import listed

MOST_LISTED = 5


def _fallen(state: State) -> list[str]:
    return sorted(city for city, panic in state.ledger.panic.items() if panic == FALLEN)


def conditions(state: State) -> list[str]:
    """Return the values of a card's `only` that hold now."""
    return [
        *("won" if won else "lost" for won in state.ledger.results[-1:]),
        "someone lost" if state.ledger.lost else "nobody lost",
        "city fallen" if _fallen(state) else "no city fallen",
    ]


def word_for(state: State, blank: str) -> str:
    """Return the group's name for what a blank stands for, or a plain description if it has none."""
    ledger = state.ledger

    def called(role: str) -> str:
        return ledger.names.get(role) or f"the {state.unlocked.name(role)}"

    if blank in COLOURS:
        return ledger.names.get(blank) or f"the {blank} disease"
    named = [role for role in dict.fromkeys([*ledger.team, *sorted(ledger.names)]) if role in ledger.names]
    living = [role for role in named if role not in (*ledger.lost, *COLOURS)]
    match blank:
        case "first":
            return called(living[0]) if living else "one of you"
        case "second":
            return called(living[1]) if living[1:] else "a volunteer"
        case "veteran":
            return called(max(living, key=lambda role: len(ledger.scars.get(role, ())))) if living else "one of you"
        case "survivors":
            return listed(map(called, living), most=MOST_LISTED) or "the last volunteers"
        case "lost":
            return listed(map(called, ledger.lost), most=MOST_LISTED) or "nobody"
        case "fallen":
            return listed(map(card_name, _fallen(state)), most=MOST_LISTED) or "no city"
        case "worst-city":
            return card_name(max(sorted(ledger.panic), key=state.panic, default=HOME))
    return called(blank)
