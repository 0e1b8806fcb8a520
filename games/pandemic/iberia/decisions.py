"""What a player needs to know for Iberia's own decisions."""

from games.pandemic.iberia.answers import spread_of, starting_cities
from games.pandemic.iberia.board import CITIES
from games.pandemic.iberia.cards import ROLES, card_name
from games.pandemic.iberia.state import State
from games.pandemic.state import Ask, Asked
from games.prose import listed


def detail(state: State, ask: Ask) -> str:
    player = state.players[ask.seat]
    match ask.kind:
        case Asked.START:
            cities = starting_cities(state, ask.seat)
            where = "anywhere" if len(cities) == len(CITIES) else f"in {listed(map(card_name, cities), 'or')}"
            return f"You are the {ROLES[player.role].name}, and may start {where}."
        case Asked.PREVENT:
            return f"It goes in a region beside {card_name(player.city)}."
        case Asked.MOBILIZE:
            return f"Government Mobilization lets you leave {card_name(player.city)} for no action."
        case Asked.ABSORB:
            spread = spread_of(state)
            return f"Cubes of {spread.colour} are due in {listed(map(card_name, dict.fromkeys(spread.due)))}."
        case Asked.OUTBREAK:
            return f"{listed(map(card_name, spread_of(state).waiting))} may draw on the same tokens."
    return ""
