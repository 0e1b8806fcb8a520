"""Made-up maps for the route search, and a plain brute force to compare it with."""

from collections import Counter
from itertools import islice

from games.rail.hexes import opposite
from games.rail.network import Network


def random_network(random, board, lays, odd_corners=()):
    """Track from the box that spreads from one hex, mostly joined up. It starts in an odd corner half of the time."""
    tiles = dict(board.printed)
    region = [random.choice(random.choice([odd_corners or list(tiles), list(tiles)]))]

    def joins(hex, tile):
        beside = ((tiles.get(board.beyond[hex][edge]), opposite(edge)) for edge in tile.exits)
        return sum(bool(other) and edge in other.exits for other, edge in beside)

    for _ in range(lays):
        hex = random.choice(region)
        laid = Counter(tile.name for tile in tiles.values())
        fitting = board.tile_set.fitting(board.hexes[hex], tiles[hex])
        if choices := [one for one in fitting if laid[one.name] < board.tile_set.counts.get(one.name, lays)]:
            tiles[hex] = max(random.choices(choices, k=4), key=lambda tile: joins(hex, tile))
        ahead = (board.beyond[hex][edge] for edge in sorted(tiles[hex].exits))
        region += [other for other in ahead if other in tiles and other not in region]
    cities = [(hex, city.number) for hex in region for city in tiles[hex].cities]
    stations = frozenset(random.sample(cities, min(len(cities), random.randint(1, 3))))
    blocked = frozenset(place for place in cities if place not in stations and random.random() < 0.25)
    return Network(board, tiles, stations, blocked, random.choice([2, 3, 5, 7]), {})


def every_walk(network, train):
    """The stops and track of every legal route, and of those that lack only a station."""

    def counts(stop):
        return train.towns_count or stop.kind != "town"

    def onward(stops, visited, track, length):
        for leg in network.legs(stops[-1], train.gauge):
            stop = network.stop(leg.to)
            longer = length + (len(leg.hexes) - 1 if train.counts_hexes else counts(stop))
            if (stop.group or leg.to) not in visited and not leg.track & track and longer <= train.range:
                yield (*stops, leg.to), track | leg.track
                if network.lets_through(leg.to):
                    yield from onward((*stops, leg.to), visited | {stop.group or leg.to}, track | leg.track, longer)

    for hex, tile in network.tiles.items():
        for stop in tile.stops.values():
            start = hex, stop.number
            yield from onward((start,), {stop.group or start}, 0, not train.counts_hexes and counts(stop))


def brute_force(network, trains, most_walks):
    """Lists every route of every train, and tries them together. None if there are too many to list."""

    def earnings(train, stops):
        paying = (place for place in stops if train.towns_pay or network.stop(place).kind != "town")
        return sum(network.value(place, diesel=train.diesel) for place in paying) * train.percent // 100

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
