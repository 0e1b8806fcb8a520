"""Reading a run: the best one, or a director's own routes, typed or tapped out stop by stop."""

from collections.abc import Sequence
from dataclasses import replace

from games.interface import Choice, Unfinished
from games.prose import listed
from games.rail.g1858.actions import Run
from games.rail.g1858.best_run import best_run
from games.rail.g1858.board import PLACE_NAMES, hex_name
from games.rail.g1858.earnings import valued
from games.rail.g1858.economy import Train, money
from games.rail.g1858.notation.mover import Mover
from games.rail.g1858.notation.phrases import TRAIN_WORD
from games.rail.g1858.notation.spelling import CONFIRM, train_word
from games.rail.g1858.notation.train_moves import named_train
from games.rail.g1858.notation.words import HEX_WORDS
from games.rail.g1858.pictures import RunPreview
from games.rail.g1858.railway import network_of
from games.rail.g1858.state import State
from games.rail.hexes import Hex
from games.rail.route_finding import Finder, described, legs_to_finish
from games.rail.routes import Route, route_objection
from games.reader import DONE, FILLERS
from games.refusals import IllegalMove, NotUnderstood

BEST = "best"
Wanted = list[tuple[Train, list[list[Hex]]]]


def best_label(state: State) -> str:
    best = best_run(state)
    return money(best.revenue) + ("" if best.proven else ", unproven")


def run(mover: Mover) -> str:
    words = mover.words
    words.drop("train", "trains", "route", "routes", "through")
    best = words.drop(BEST, "max", "optimal", "auto")
    confirmed, finished = words.drop(CONFIRM, "confirmed", "anyway"), words.drop(DONE)
    nothing = words.drop("none", "nothing", "no")
    wanted = _wanted(mover)
    if best or not (wanted or nothing or mover.for_menu):
        found = best_run(mover.state)
        if not found.proven:
            mover.state.tell("unproven")
        return mover.do(found.run)
    if nothing and wanted:
        raise NotUnderstood('Give some routes or say "run none", but not both.')
    if nothing:
        words.said.append("none")
    elif (mover.for_menu and not (confirmed or finished)) or not all(places for _, places in wanted):
        raise _next_stop(mover, wanted)
    declared = _declared(mover.state, wanted)
    # A search that stopped early enforces nothing.
    binds = mover.state.must_run_best and best_run(mover.state).proven
    if binds or not confirmed:
        _compare_with_best(mover, declared, binds)
    return mover.do(declared)


def _wanted(mover: Mover) -> Wanted:
    company, rest, said = mover.state.operating, mover.words.rest, mover.words.said
    idle, wanted = list(company.trains), Wanted()
    while rest:
        if rest[0] in FILLERS and HEX_WORDS.match(rest)[1] < 2:
            del rest[0]
            continue
        if not TRAIN_WORD.fullmatch(rest[0]) and not HEX_WORDS.match(rest)[0]:
            if rest[0].isdigit() or rest[0] in ("pay", "withhold", "half"):
                raise NotUnderstood('Say "run best", or give each train and its stops. Put ; before the next move.')
            raise HEX_WORDS.unknown(rest, [])
        if TRAIN_WORD.fullmatch(rest[0]) or not wanted:
            names = listed(train.name for train in company.trains)
            if TRAIN_WORD.fullmatch(rest[0]):
                lacks = f"{company.symbol} has {names}, and each runs once. It has no {rest[0].upper()} left to run."
                train = named_train(rest.pop(0), idle, lacks)
            elif len({train.name for train in idle}) == 1:
                train = idle[0]
            else:
                raise NotUnderstood(f'{company.symbol} has {names}. Put the train before its stops, or say "run best".')
            said.append(train_word(train, idle))
            idle.remove(train)
            wanted.append((train, []))
            continue
        hexes, length = HEX_WORDS.match(rest)
        said += hexes if len(hexes) == 1 else rest[:length]
        wanted[-1][1].append(hexes)
        del rest[:length]
    return wanted


def _declared(state: State, wanted: Wanted) -> Run:
    finder = Finder(network_of(state, state.actor))
    routes = finder.routes([(train.runner(state.phase), places) for train, places in wanted])
    return Run(tuple((train, route) for (train, _), route in zip(wanted, routes, strict=True)))


def _compare_with_best(mover: Mover, declared: Run, binds: bool) -> None:
    state, best = mover.state, best_run(mover.state)
    earned, ran = sum(route.revenue for route in valued(state, declared)), valued(state, best.run)
    if earned >= best.revenue:
        return
    network = network_of(state, state.actor)
    routes = ", ".join(f"{train.name} {described(network, route)}" for train, route in best.run.routes)
    better = f"That earns {money(earned)}, and {state.actor} can earn {money(best.revenue)}: {routes}."
    mover.words.said.append(DONE)
    choices = [mover.choice(BEST, "Run best", money(best.revenue))]
    if binds:
        better += " This table has the best run announced, so it must be run (rule 9.5)."
    else:
        choices.append(mover.choice(CONFIRM, "Run mine anyway", money(earned)))
    asking = mover.ask(better, choices, RunPreview(ran))
    ways = '"run best"' if binds else f'"run best", or give your routes again with "{CONFIRM}" after them'
    raise Unfinished(f"{better} Say {ways}.", asking.menu)


def _next_stop(mover: Mover, wanted: Wanted) -> Unfinished | IllegalMove:
    state = mover.state
    if not all(places for _, places in wanted[:-1]):
        return IllegalMove("Give each train's stops after its name, or leave that train out.")
    earlier = _declared(state, wanted[:-1])
    used = sum(route.track for _, route in earlier.routes)
    if not wanted:
        choices = [mover.choice(BEST, "Run best", best_label(state)), *_other_trains(mover, wanted, used)]
        return mover.ask("Which train first?", [*choices, mover.choice("none", "Run nothing")])
    (train, places), network = wanted[-1], network_of(state, state.actor)
    runner = train.runner(state.phase)
    if not places:
        if not (starts := _starts(state, train, used)):
            return IllegalMove(f"The {train.name} has no route left to run.")
        choices = [mover.choice(hex, hex_name(hex)) for hex in starts]
        return mover.ask(f"Where does the {train.name} start?", choices, RunPreview(valued(state, earlier)))
    begun = [route for route in Finder(network).through(runner, places) if _sound_so_far(state, train, route, used)]
    begun = [route for route in begun if len(route.hexes) == len(places)] or begun[:1]
    legs = [leg for route in begun for leg in legs_to_finish(network, runner, route, used)]
    choices = [
        mover.choice(" ".join(leg.hexes[1:] or leg.hexes), hex_name(leg.to[0]), _by_way_of(leg.hexes[1:-1]))
        for leg in legs
    ]
    so_far = earlier
    if whole := next((route for route in begun if not route_objection(network, runner, route)), None):
        so_far = Run((*earlier.routes, (train, whole)))
        total = money(sum(route.revenue for route in valued(state, so_far)))
        choices += _other_trains(mover, wanted, used | whole.track)
        choices.append(mover.choice(DONE, "Run these", total, declines=True))
    elif not choices:  # typed with towns left out, or wrong in a way that reading it whole will explain
        _declared(state, wanted)
        choices.append(mover.choice(DONE, "Run these", declines=True))
    return mover.ask(f"Where does the {train.name} go next?", choices, RunPreview(valued(state, so_far)))


def _by_way_of(hexes: Sequence[Hex]) -> str:
    return f"by {' '.join(PLACE_NAMES[hex] for hex in hexes)}" if hexes else ""


def _sound_so_far(state: State, train: Train, route: Route, used: int) -> bool:
    """Legal, but for being too short or not having come to a station yet."""
    network = network_of(state, state.actor)
    as_if_home = replace(network, stations=frozenset([route.start]))
    return not route.track & used and not (route.legs and route_objection(as_if_home, train.runner(state.phase), route))


def _starts(state: State, train: Train, used: int) -> list[Hex]:
    network, runner = network_of(state, state.actor), train.runner(state.phase)
    places = ((hex, stop) for hex, tile in network.tiles.items() for stop in tile.stops)
    return list(dict.fromkeys(place[0] for place in places if any(legs_to_finish(network, runner, Route(place), used))))


def _other_trains(mover: Mover, wanted: Wanted, used: int) -> list[Choice]:
    busy = [train for train, _ in wanted]
    idle = {train.name: train for train in mover.state.operating.trains if train not in busy}
    label = "Now the {}" if wanted else "Choose the {}'s route"
    return [mover.choice(name, label.format(name)) for name, train in idle.items() if _starts(mover.state, train, used)]
