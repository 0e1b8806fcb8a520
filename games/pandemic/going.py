"""The `go` move: the player names a city, and the route is found for them.

A route of several legs is one move, spelt in full as "go paris with london via london", so that it replays exactly.
"""

from dataclasses import replace
from itertools import pairwise
from typing import Any

from games.interface import Choice, Menu, Unfinished
from games.move_parser import Argument, MoveParser
from games.pandemic import mover as movers
from games.pandemic.mover import PAYING, TO, Plan, name_slot
from games.pandemic.play import Play
from games.pandemic.routes import Leg, Network, Route, options, worth_choosing
from games.refusals import IllegalMove
from games.text import counted, listed

Mover = movers.Mover[Any]

VIA = "via|through|by_way_of"


def within_reach(network: Network, paying: bool = True) -> dict[str, list[Route]]:
    """Return the options for each city that the player can reach this turn: unless `paying`, with no card."""
    mover = network.mover
    by_city: dict[str, list[Route]] = {}
    for route in network.routes(mover.state.actions, mover.hand if paying else ()):
        by_city.setdefault(route.legs[-1].city, []).append(route)
    return {city: options(routes) for city, routes in by_city.items()}


def in_order(mover: Mover, reach: dict[str, list[Route]]) -> list[str]:
    """Sort destinations: those that need no card first, and then by what is there and by distance."""
    return sorted(reach, key=lambda city: (bool(reach[city][0].card), mover.interest(city), reach[city][0].actions))


def needs_a_route(network: Network) -> bool:
    """Whether the words still to read ask for more than one free leg, or name no city yet.

    If not, the game reads them as one ordinary move, so a short name such as "val" means the city next door.
    """
    mover, words = network.mover, network.mover.words
    mover.set_out(network.start)
    if not (found := _named(mover))[0]:
        return not set(words.rest) - {"to"}
    cities, length = found
    if len(cities) > 1 or cities == [network.start]:
        return False
    legs = [leg for leg in network.legs_from(network.start) if leg.city == cities[0]]
    rest = MoveParser(" ".join(words.rest[length:]))
    if rest.take(VIA):
        return True
    card = rest.look(mover.box.city_words, before=f"{PAYING} the|my")[0]
    if card and not rest.look(mover.player_words, exactly=True, before=f"{PAYING} the")[0]:
        return True
    return all(leg.card for leg in legs)


def _named(mover: Mover) -> tuple[list[str], int]:
    """The cities that the next words could mean, by their own names or a player's, and how many words that is."""
    if not mover.sees_a_player(TO):
        return mover.words.look(mover.box.city_words, before=TO)
    (role, *_), length = mover.words.look(mover.player_words, exactly=True, before=f"{TO} the")
    return [mover.state.players[mover.seat_of(role)].city], length


def read_route(network: Network) -> Plan:
    """Read "go CITY", perhaps "with CARD" and "via CITIES". It asks unless just one route is worth choosing."""
    mover, words = network.mover, network.mover.words
    words.said[:] = network.go.split()
    if not _named(mover)[0]:
        raise words.asking(_destinations(network))
    city = mover.destination(network.start, mover.city("To where?", lambda _: None))
    card, via = _card_and_waypoints(mover)
    if any(one == other for one, other in pairwise([network.start, *via, city])):
        raise IllegalMove('After "via", name only the cities on the way, in order, and not where you start or end.')
    if not (routes := _routes_to(network, city, card, via)):
        raise IllegalMove(_why_not(network, city, card, via))
    spelt_out = [route for route in routes if route.cities == [*via, city] and route.card == card]
    choices = spelt_out[:1] or (worth_choosing(routes) if card else options(routes))
    if len(choices) > 1 or choices[0].card != card:
        raise _which_way(network, choices, card)
    return plan_of(network, choices[0])


def _routes_to(network: Network, city: str, card: str, via: list[str]) -> list[Route]:
    """Return the routes that fit a player's words, quickest first."""
    routes, most_actions = [], network.mover.state.actions
    for route in network.routes(most_actions, [card] if card else [] if via else network.mover.hand, via):
        if route.actions > most_actions:
            break
        if route.legs[-1].city == city and card in ("", route.card):
            routes.append(route)
            if not (via or route.card or route.harmful):  # so no slower one is worth choosing
                most_actions = route.actions
    return routes


def _destinations(network: Network) -> Argument:
    mover, reach = network.mover, within_reach(network)

    def detail(city: str) -> str:
        best = reach[city][0]
        return mover.about(city, counted(best.actions, "action") + (" and a card" if best.card else ""))

    nowhere = "You cannot reach any other city this turn."
    arg = mover.city("To where?", lambda _: None, nowhere, in_order(mover, reach))
    return replace(arg, detail=detail, ranked=True)


def _card_and_waypoints(mover: Mover) -> tuple[str, list[str]]:
    """Read "with CARD" and "via CITIES", in either order, and refuse anything after them."""
    words, card, via = mover.words, "", list[str]()
    waypoint = mover.city("By way of which city?", lambda _: None)
    while True:
        if not via and words.take(VIA):
            words.said.append("via")
            via.append(words.pick(waypoint))
            while words.sees(waypoint, before="and"):
                via.append(words.pick(waypoint.led_by("and")))
        elif mover.sees_a_player("with|taking|bringing"):
            raise IllegalMove("Nobody can come with you on a journey of several moves, so make them one at a time.")
        elif not card and _names_a_card(mover):
            words.said.append("with")
            card = mover.pay(lambda card: None if card in mover.box.cities else "An Event cannot pay for a journey.")
        else:
            words.finish()
            return card, via


def _names_a_card(mover: Mover) -> bool:
    """Whether "with" and a card or its colour come next. A card is never assumed."""
    words, lead = mover.words, f"{PAYING} a|the|my"
    named = (
        words.sees(mover.box.card_words, before=lead)
        or words.look(mover.box.colour_words, exactly=True, before=lead)[0]
    )
    return bool(named and words.take(PAYING))


def _why_not(network: Network, city: str, card: str, via: list[str]) -> str:
    mover, name = network.mover, network.mover.box.card_name
    left = f"you have {counted(mover.state.actions, 'action')} left"
    by_way = f" by way of {listed(map(name, via))}" if via else ""
    if card:
        return f"The {name(card)} card cannot get you to {name(city)}{by_way} this turn: {left}."
    anywhere = network.routes(len(mover.box.cities), (), via, by_effects=False)
    if not (route := next((route for route in anywhere if route.legs[-1].city == city), None)):
        return network.why_closed(city)
    towards = route.legs[mover.state.actions - 1].city
    advice = "" if via else f' To set out, say "{network.go} {towards}".'
    return f"{name(city)} is {counted(route.actions, 'action')} away{by_way} without a card, and {left}.{advice}"


def _spelling(network: Network, route: Route) -> str:
    *via, city = route.cities
    return " ".join([network.go, city, *(["with", route.card] if route.card else []), *(["via", *via] if via else [])])


def _which_way(network: Network, routes: list[Route], card: str) -> Unfinished:
    """Return the question that offers these routes. `card` is the one that the player has already named, if any."""
    name, city = network.mover.box.card_name, routes[0].cities[-1]
    so_far = f"{network.go} {city} with {card}" if card else f"{network.go} {city}"
    choices, ways = [], []
    for route in routes:
        cost = f"{counted(route.actions, 'action')}, {next((leg.fare for leg in route.legs if leg.card), 'no card')}"
        via = f" via {listed(map(name, route.cities[:-1]))}" if route.legs[1:] else ""
        move = _spelling(network, route)
        choices.append(Choice(move, f"{cost},{via}" if via else cost, "; ".join(route.effects)))
        ways.append(f'"{move if via else route.legs[0].move}" ({"; ".join([cost, *route.effects])})')
    needs_card = not card and all(route.card for route in routes)
    question = f"Going to {name(city)} this turn costs a card." if needs_card else f"Which way to {name(city)}?"
    menu = Menu(f"{question} Which way?" if needs_card else question, tuple(choices), so_far)
    return Unfinished(f"{question} Say {listed(ways, 'or')}.", menu)


def plan_of(network: Network, route: Route) -> Plan:
    """Plan a route. Each leg is read and played by the ordinary rules, from where the last one ended."""
    mover = network.mover
    mover.words.said[:] = (_spelling(network, route) if route.legs[1:] else route.legs[0].move).split()

    def take(leg: Leg, play: Play[Any]) -> None:
        words = MoveParser(leg.move)
        words.said.append(way := words.rest.pop(0))
        plan = network.read_leg(
            way, movers.Mover(replace(mover.view, state=play.state), mover.seat, mover.names, words)
        )
        play.state.actions -= plan.actions
        plan.carry_out(play)

    def carry_out(play: Play[Any]) -> None:
        for leg in route.legs[:-1]:
            take(leg, play)
            play.after_a_move()
        take(route.legs[-1], play)

    wish = f"move {name_slot(network.pawn)} to {mover.box.card_name(route.cities[-1])}"
    return Plan(carry_out, (network.pawn,), wish, actions=0)
