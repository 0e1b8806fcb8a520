"""What a player needs to know for Iberia's own decisions."""

from games.pandemic.iberia import influx, patients
from games.pandemic.iberia.actions import cost_to_treat
from games.pandemic.iberia.answers import spread_of, starting_cities
from games.pandemic.iberia.board import CITIES, LINKED
from games.pandemic.iberia.cards import ROLES, card_name
from games.pandemic.iberia.chain import Chain
from games.pandemic.iberia.historical import TYPHUS
from games.pandemic.iberia.state import State
from games.pandemic.state import Ask, Asked
from games.text import listed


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
            return f"Government Mobilization lets you leave {card_name(player.city)} without using an action."
        case Asked.ABSORB:
            spread = spread_of(state)
            cities = list(map(card_name, dict.fromkeys(spread.due)))
            return f"{spread.colour.title()} cubes are about to be placed in {listed(cities)}."
        case Asked.OUTBREAK if state.patients or state.historical:
            return f"The order of {listed(map(card_name, spread_of(state).waiting))} can change where cubes end up."
        case Asked.OUTBREAK:
            return f"The outbreaks in {listed(map(card_name, spread_of(state).waiting))} may use up the same tokens."
        case Asked.PATIENT:
            able = patients.choices(state)
            order = " The order of the hospitals can matter." if len({one.colour for one in able}) > 1 else ""
            return f"Move {influx.described(able)}.{order}"
        case Asked.FLEE:
            hospital, colour = Chain.on(state).overrun, spread_of(state).colour
            linked = listed(f"{card_name(city)} (has {state.cubes[colour].get(city, 0)})" for city in LINKED[hospital])
            return f"Share out the 4 {colour} cubes in {card_name(hospital)} among {linked}."
        case Asked.TURN if state.actions and cost_to_treat(state, player.city, TYPHUS) > 1:
            return "Typhus: treating a red cube here costs 2 actions."
    return ""
