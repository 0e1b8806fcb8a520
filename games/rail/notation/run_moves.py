"""Reading a run: the best one, or a director's own routes, typed or tapped out stop by stop."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from games.interface import Choice, Unfinished
from games.move_parser import DONE
from games.rail.actions import Run
from games.rail.best_run import best_run
from games.rail.dangers import fleet
from games.rail.hexes import Hex
from games.rail.map_state import network_of
from games.rail.notation.confirming import with_cost
from games.rail.notation.forms import Form, LeftOver, Said
from games.rail.notation.mover import FOR_ACTOR, Mover, like
from games.rail.notation.slots import train_in
from games.rail.notation.spelling import CONFIRM, train_word
from games.rail.notation.train_moves import named_train
from games.rail.notation.words import SMALL_WORDS
from games.rail.pictures import RunPreview
from games.rail.route_finding import Finder, closest, described, leg_waypoints, legs_to_finish
from games.rail.routes import Route, route_objection
from games.rail.specs import Train
from games.rail.state import State
from games.rail.steps.earnings import valued
from games.rail.train_names import train_label
from games.refusals import IllegalMove, NotUnderstood
from games.text import listed

BEST = "best"
Wanted = list[tuple[Train, list[list[Hex]]]]
BEST_WORDS = "[the] (best|max|maximum|optimal|auto) :best [route|routes|run]"
STOPS = "[from] <hex> ([to|and|>] <hex> | (via|through) <via:hex>)*"
RUN = Form(
    f"""{{ [all] [my|the|its] (train|trains|route|routes), {BEST_WORDS},
    for <revenue:amount> | <revenue:bare_price>, {FOR_ACTOR} }}
    | (none | nothing | no [train|trains|route|routes]) :none [{DONE} :{DONE} [best :best]]
    | [{STOPS}] ([and|+] [with] [the] [train] <train> [train] [{STOPS}])* [{DONE} :{DONE} [best :best]]""",
    like("run best", "run {train} {stops}"),
)


def best_label(state: State) -> str:
    best = best_run(state)
    return state.title.money(best.revenue) + ("" if best.proven else ", best found")


def run(mover: Mover) -> str:
    said = _read(mover)
    wanted = _wanted(mover, said)
    if "best" in said or "revenue" in said or not (wanted or "none" in said or mover.for_menu):
        found = best_run(mover.state)
        if said["revenue"] not in (None, found.revenue):
            best = f"{mover.state.actor}'s best run earns {mover.money(found.revenue)}"
            raise IllegalMove(f'{best}. Say "run best", or give its routes.')
        if not found.proven:
            mover.state.tell("unproven")
        return mover.do(found.run)
    if "none" in said:
        mover.keep("none")
    elif (mover.for_menu and not (mover.confirmed or DONE in said)) or not all(places for _, places in wanted):
        raise _next_stop(mover, wanted)
    declared = _declared(mover.state, wanted)
    # A search that stopped early enforces nothing.
    binds = mover.state.must_run_best and best_run(mover.state).proven
    if binds or not mover.confirmed:
        _compare_with_best(mover, declared, binds)
    return mover.do(declared)


def _read(mover: Mover) -> Said:
    """Read a run's words. One that is left over among routes is refused as a misspelt stop."""
    has_routes = any(train_in(mover.known, word) for word in mover.words.rest)
    try:
        return mover.read(RUN)
    except LeftOver as left_over:
        word = left_over.words[0]
        known = word in SMALL_WORDS or train_in(mover.known, word) or mover.known.hexes.match([word])[0]
        if has_routes and word.isalnum() and not known:
            raise mover.known.hexes.unknown(left_over.words, []) from None
        raise


def _wanted(mover: Mover, said: Said) -> Wanted:
    company = mover.state.operating
    idle, wanted, trains = list(company.trains), Wanted(), listed(fleet(mover.state, company))
    for kind, value in _in_running_order(said):
        if kind == "train":
            lacks = f"{company.symbol} has {trains}, and each runs once. It has no {value} left to run."
            train = named_train(value, idle, lacks)
        elif wanted:
            train = None
        elif len({train.name for train in idle}) == 1:
            train = idle[0]
        else:
            raise NotUnderstood(f'{company.symbol} has {trains}. Put the train before its stops, or say "run best".')
        if train:
            mover.keep(train_word(train, idle))
            idle.remove(train)
            wanted.append((train, []))
        if kind != "train":
            mover.keep(value)
            wanted[-1][1].append(list(value.meanings))
    return wanted


def _in_running_order(said: Said) -> list[tuple[str, Any]]:
    """The trains and stops. In "Madrid to Vigo via León", the last place named is not the end of the route."""
    ordered: list[tuple[str, Any]] = []
    for _, group in groupby(
        (one for one in said.values if one[0] in ("train", "hex", "via")), lambda one: one[0] == "train"
    ):
        values = list(group)
        kinds = [kind for kind, _ in values]
        if kinds[:3] == ["hex", "hex", "via"] and kinds[-1] == "via":
            values.append(values.pop(1))
        ordered += values
    return ordered


def _declared(state: State, wanted: Wanted) -> Run:
    finder = Finder(network_of(state, state.actor))
    routes = finder.routes([(state.runner(train), places) for train, places in wanted])
    return Run(tuple((train, route) for (train, _), route in zip(wanted, routes, strict=True)))


def _compare_with_best(mover: Mover, declared: Run, binds: bool) -> None:
    """Offer the best run if the declared one earns less. If the best `binds`, it is the only choice."""
    state, best = mover.state, best_run(mover.state)
    earned, ran = sum(route.revenue for route in valued(state, declared)), valued(state, best.run)
    if earned >= best.revenue:
        return
    network = network_of(state, state.actor)
    routes = ", ".join(f"{train_label(train.name)} {described(network, route)}" for train, route in best.run.routes)
    better = f"That earns {mover.money(earned)}, and {state.actor} can earn {mover.money(best.revenue)}: {routes}."
    mover.words.said.append(DONE)
    choices = [mover.choice(BEST, "Run best", mover.money(best.revenue))]
    if binds:
        better += f" This table requires the best run{mover.cite('routes')}."
    else:
        choices.append(with_cost(state, mover.choice(CONFIRM, "Run mine anyway", mover.money(earned)), declared))
    asking = mover.ask(better, choices, RunPreview(ran))
    ways = '"run best"' if binds else f'"run best", or give your routes again with "{CONFIRM}" after them'
    raise Unfinished(f"{better} Say {ways}.", asking.menu)


def _next_stop(mover: Mover, wanted: Wanted) -> Unfinished | IllegalMove:
    """Return the next question for a run that is being tapped out."""
    state, board = mover.state, mover.state.title.board
    if not all(places for _, places in wanted[:-1]):
        return IllegalMove("Give each train's stops after its name, or leave that train out.")
    earlier = _declared(state, wanted[:-1])
    used = sum(route.track for _, route in earlier.routes)
    if not wanted:
        choices = [mover.choice(BEST, "Run best", best_label(state)), *_other_trains(mover, wanted, used)]
        return mover.ask("Which train first?", [*choices, mover.choice("none", "Run nothing")])
    (train, places), network = wanted[-1], network_of(state, state.actor)
    runner = state.runner(train)
    if not places:
        if not (starts := _starts(state, train, used)):
            return IllegalMove(f"The {train_label(train.name)} has no route left to run.")
        choices = [mover.choice(hex, board.hex_name(hex)) for hex in starts]
        return mover.ask(
            f"Where does the {train_label(train.name)} start?", choices, RunPreview(valued(state, earlier))
        )
    begun = [route for route in Finder(network).through(runner, places) if _sound_so_far(state, train, route, used)]
    begun = list(closest(network, begun, places))
    legs = [leg for route in begun for leg in legs_to_finish(network, runner, route, used)]
    choices = [
        mover.choice(
            " ".join(leg_waypoints(network, leg)), board.hex_name(leg.to[0]), _by_way_of(state, leg.hexes[1:-1])
        )
        for leg in legs
    ]
    so_far = earlier
    if whole := next((route for route in begun if not route_objection(network, runner, route)), None):
        so_far = Run((*earlier.routes, (train, whole)))
        total = mover.money(sum(route.revenue for route in valued(state, so_far)))
        choices += _other_trains(mover, wanted, used | whole.track)
        choices.append(mover.choice(DONE, "Run these", total, declines=True))
    elif not choices:  # typed with towns left out, or wrong in a way that reading it whole will explain
        _declared(state, wanted)
        choices.append(mover.choice(DONE, "Run these", declines=True))
    return mover.ask(f"Where does the {train_label(train.name)} go next?", choices, RunPreview(valued(state, so_far)))


def _by_way_of(state: State, hexes: Sequence[Hex]) -> str:
    return f"by {' '.join(state.title.board.names[hex] for hex in hexes)}" if hexes else ""


def _sound_so_far(state: State, train: Train, route: Route, used: int) -> bool:
    """Whether a half-made route is legal, apart from being too short or having no station yet."""
    network = network_of(state, state.actor)
    as_if_home = replace(network, stations=frozenset([route.start]))
    return not route.track & used and not (route.legs and route_objection(as_if_home, state.runner(train), route))


def _starts(state: State, train: Train, used: int) -> list[Hex]:
    network, runner = network_of(state, state.actor), state.runner(train)
    places = ((hex, stop) for hex, tile in network.tiles.items() for stop in tile.stops)
    return list(dict.fromkeys(place[0] for place in places if any(legs_to_finish(network, runner, Route(place), used))))


def _other_trains(mover: Mover, wanted: Wanted, used: int) -> list[Choice]:
    busy = [train for train, _ in wanted]
    idle = {train.name: train for train in mover.state.operating.trains if train not in busy}
    label = "Now the {}" if wanted else "Choose the {}'s route"
    return [
        mover.choice(name, label.format(train_label(name)))
        for name, train in idle.items()
        if _starts(mover.state, train, used)
    ]
