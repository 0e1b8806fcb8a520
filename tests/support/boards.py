"""Made-up 1858 maps for the route search, and a plain brute force to compare it with."""

from collections import Counter, defaultdict
from itertools import islice

from games.rail.board import PRINTED, TILE_COUNTS
from games.rail.hexes import neighbours, opposite
from games.rail.network import Network
from games.rail.steps.track import fitting
from games.rail.titles.g1858.board import BOARD

ODD_CORNERS = ["H11", "F19", "E20", "D3", "C2", "B13", "O6", "K4"]
"""Madrid, and beside the points, Lisboa and France."""


def random_network(random, lays):
    """Track from the box that spreads from one hex, mostly joined up."""
    tiles = dict(PRINTED)
    region = [random.choice(random.choice([ODD_CORNERS, list(PRINTED)]))]

    def joins(hex, tile):
        beside = ((tiles.get(neighbours(hex)[edge]), opposite(edge)) for edge in tile.exits)
        return sum(bool(other) and edge in other.exits for other, edge in beside)

    for _ in range(lays):
        hex = random.choice(region)
        laid = Counter(tile.name for tile in tiles.values())
        if choices := [one for one in fitting(hex, tiles[hex]) if laid[one.name] < TILE_COUNTS.get(one.name, lays)]:
            tiles[hex] = max(random.choices(choices, k=4), key=lambda tile: joins(hex, tile))
        ahead = (neighbours(hex)[edge] for edge in sorted(tiles[hex].exits))
        region += [other for other in ahead if other in tiles and other not in region]
    cities = [(hex, city.number) for hex in region for city in tiles[hex].cities]
    stations = frozenset(random.sample(cities, min(len(cities), random.randint(1, 3))))
    blocked = frozenset(place for place in cities if place not in stations and random.random() < 0.25)
    return Network(BOARD, tiles, stations, blocked, random.choice([2, 3, 5, 7]), defaultdict(str))


def every_walk(network, train):
    """The stops and track of every legal route, and of those that lack only a station."""

    def onward(stops, visited, track, length):
        for leg in network.legs(stops[-1], train.gauge):
            stop = network.stop(leg.to)
            longer = length + (len(leg.hexes) - 1 if train.counts_hexes else stop.kind != "town")
            if (stop.group or leg.to) not in visited and not leg.track & track and longer <= train.range:
                yield (*stops, leg.to), track | leg.track
                if network.lets_through(leg.to):
                    yield from onward((*stops, leg.to), visited | {stop.group or leg.to}, track | leg.track, longer)

    for hex, tile in network.tiles.items():
        for stop in tile.stops.values():
            start = hex, stop.number
            yield from onward((start,), {stop.group or start}, 0, not train.counts_hexes and stop.kind != "town")


def brute_force(network, trains, most_walks):
    """Lists every route of every train, and tries them together. None if there are too many to list."""

    def earnings(train, stops):
        paying = (place for place in stops if train.towns_pay or network.stop(place).kind != "town")
        return sum(map(network.value, paying)) * train.percent // 100

    routes = {}
    for train in dict.fromkeys(trains):
        if len(walks := list(islice(every_walk(network, train), most_walks))) == most_walks:
            return None
        legal = {(earnings(train, stops), track) for stops, track in walks if network.stations.intersection(stops)}
        routes[train] = sorted({(0, 0), *legal}, reverse=True)

    def most(choices, taken, earned, best):
        if not choices:
            return max(earned, best)
        for earns, track in choices[0]:
            if earned + earns + sum(others[0][0] for others in choices[1:]) <= best:
                break
            if not track & taken:
                best = most(choices[1:], taken | track, earned + earns, best)
        return best

    return most([routes[train] for train in trains], 0, 0, 0)
