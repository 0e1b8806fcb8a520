"""Moves that answer Iberia's own questions: where to start, and the prevention and purification tokens."""

from games.pandemic.chain import Step
from games.pandemic.iberia.board import CITIES, region_name
from games.pandemic.iberia.cards import card_name
from games.pandemic.iberia.chain import Chain
from games.pandemic.iberia.play import Mover, Play
from games.pandemic.iberia.regions import beside, pick_region, region_argument
from games.pandemic.iberia.spread import take_step
from games.pandemic.iberia.state import State
from games.pandemic.mover import IN, Plan
from games.pandemic.state import Spread
from games.text import listed


def starting_cities(state: State, seat: int) -> list[str]:
    return sorted(card for card in state.players[seat].hand if card in CITIES) or list(CITIES)


def start(mover: Mover) -> Plan:
    cities = starting_cities(mover.state, mover.seat)
    rule = f"You start in a city whose card you hold: {listed(map(card_name, cities), 'or')}."
    city = mover.words.pick(mover.city_among("Start in which city?", cities, rule).led_by("in|at|from"))

    def carry_out(play: Play) -> None:
        play.move_pawn(mover.seat, city)
        play.log("started", seat=mover.seat, city=city)

    return Plan(carry_out)


def prevent(mover: Mover) -> Plan:
    region = pick_region(mover, region_argument(mover, "Protect the cities round which region?", beside(mover.here)))

    def carry_out(play: Play) -> None:
        play.state.prevention = region
        play.log("protected", seat=mover.seat, region=region)

    return Plan(carry_out)


def stay(mover: Mover) -> Plan:
    mover.skip_here()
    return Plan(lambda play: play.log("stayed", seat=mover.seat, city=mover.here))


def spread_of(state: State) -> Spread:
    assert state.spread, "tokens and outbreaks are asked about only while cubes are spreading"
    return state.spread


def absorb(mover: Mover) -> Plan:
    state, words = mover.state, mover.words
    due = sorted(set(spread_of(state).due))
    not_due = f"The cubes now due are for {listed(map(card_name, due))}."
    arg = mover.city_among("Stop the cube for which city?", due, not_due).led_by("the cube for|in|at")
    left_out = len(due) == 1 and due[0] not in words.look(arg)[0]
    city = words.accept(arg, due[0]) if left_out else words.pick(arg)
    guards = Chain.on(state).guards(city)
    rule = f"The tokens beside {card_name(city)} are in region {listed(map(region_name, guards))}."
    arg = region_argument(mover, "With a token from which region?", lambda region: None if region in guards else rule)
    arg = arg.led_by("with|using a|the token from")
    region = words.pick_or_assume(arg) if words.at_end else pick_region(mover, arg)
    return Plan(lambda play: take_step(play, Step("absorbed", city, region)))


def outbreak(mover: Mover) -> Plan:
    waiting = spread_of(mover.state).waiting
    rule = f"The outbreaks waiting are in {listed(map(card_name, waiting))}."
    city = mover.words.pick(mover.city_among("Which outbreak comes first?", waiting, rule).led_by(IN))
    mover.words.take("first")
    return Plan(lambda play: take_step(play, Step("outbreak", city)))
