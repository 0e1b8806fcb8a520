"""Choices of token and outbreak order, against a brute force that tries every order of every cube."""

from functools import cache
from random import Random

from games.pandemic.chain import send_cubes
from games.pandemic.iberia.board import BORDERING, CITIES, LINKED, REGIONS
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.turn import STEPS
from games.pandemic.turn import advance
from tests.support.iberia import IBERIA, Scenario
from tests.support.scenario import NAMES

LOST = (99,)


def frozen(counts):
    return tuple(sorted((place, count) for place, count in counts.items() if count))


def brute_force(state, city, colour, cubes_sent):
    safe = REGIONS[state.prevention].cities if state.prevention else ()

    @cache
    def endings(outbreaks, cubes, tokens, due, waiting, burst):
        found, have, left = set(), dict(cubes), dict(tokens)
        for at, city in enumerate(due):
            rest = due[:at] + due[at + 1 :]
            if city in burst or city in safe:
                found |= endings(outbreaks, cubes, tokens, rest, waiting, burst)
            elif guards := set(BORDERING[city]) & set(left):
                for region in guards:
                    found |= endings(outbreaks, cubes, frozen({**left, region: left[region] - 1}), rest, waiting, burst)
            elif have.get(city) == 3:
                found |= endings(outbreaks, cubes, tokens, rest, waiting | {city}, burst | {city})
            elif sum(have.values()) == 24:
                found.add(LOST)
            else:
                found |= endings(outbreaks, frozen({**have, city: have.get(city, 0) + 1}), tokens, rest, waiting, burst)
        for city in () if due else waiting:
            onward = (outbreaks + 1, cubes, tokens, tuple(LINKED[city]), waiting - {city}, burst)
            found |= {LOST} if outbreaks == 7 else endings(*onward)
        return frozenset(found or {(outbreaks, cubes, tokens)})

    board = frozen(state.cubes[colour]), frozen(state.tokens)
    return endings(state.outbreaks, *board, (city,) * cubes_sent, frozenset(), frozenset())


def ending(position, colour):
    state = position.state
    return LOST if state.ending else (state.outbreaks, frozen(state.cubes[colour]), frozen(state.tokens))


def every_move(position, so_far=""):
    menu = IBERIA.menu(IBERIA.view(position, 0), so_far, NAMES)
    return [move for choice in menu.choices for move in every_move(position, choice.move)] if menu else [so_far]


def by_the_menus(position, colour):
    if not position.state.spread:
        return {ending(position, colour)}
    after = [IBERIA.play(position, 0, move, NAMES, None).position for move in every_move(position)]
    found = set().union(*(by_the_menus(one, colour) for one in after))
    assert len(found) > 1, "a question that made no difference"
    return found


def test_the_menus_reach_every_ending_and_the_automatic_choice_has_the_fewest_outbreaks(full):
    source, asked = Random(1), 0
    for _ in range(20_000 if full else 500):
        city = source.choice(list(CITIES))
        colour, near = CITIES[city].colour, sorted({far for other in LINKED[city] for far in (other, *LINKED[other])})
        cubes = {one: source.choice([1, 2, 3, 3]) for one in source.sample(near, min(len(near), 5))} | {city: 3}
        regions = sorted({region for one in near for region in BORDERING[one]})
        game = Scenario(
            cubes={one: {colour: count} for one, count in cubes.items()},
            tokens={region: source.choice([1, 1, 2]) for region in source.sample(regions, min(len(regions), 3))},
            prevention=source.choice([source.choice(regions), "", "", ""]),
            outbreaks=source.choice([0, 5]),
            asks=[],
        )
        sent = source.choice([1, 3])
        expected = brute_force(game.state, city, colour, sent)
        play = Play(game.position, None)
        send_cubes(play, city, sent)
        advance(STEPS, play)
        position = play.outcome("").position
        asked += bool(position.state.spread)
        assert by_the_menus(position, colour) == expected
        while position.state.spread:
            position = IBERIA.play(position, *IBERIA.automatic(position, game.preferences), NAMES, None).position
        assert ending(position, colour)[0] == min(expected)[0]
    assert asked > 50
