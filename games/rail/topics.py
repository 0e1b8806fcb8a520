"""What /rules says about the rules that 1830 and the titles like it share. Every figure comes from the title's data."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from games.interface import Topic
from games.rail import abilities
from games.rail.abilities import Ability, LaysTiles, When
from games.rail.market import Zone
from games.rail.specs import FIRST_PHASE, Private, TrainCard
from games.rail.title import StockTurn, Title
from games.text import counted, listed

USEFUL_UPGRADES = (
    "An upgrade must give the company new track that it reaches, or change the value of a city it reaches."
)
HOME_ON_FIRST_TURN = "The home station is placed as the company's first turn begins."
HELP_WITH_DEALS = "The president may instead help to pay for another company's train, at up to its face value."
STOCK_TURNS = {
    StockTurn.SELL_BUY: "You may sell shares, and then make one purchase, which ends your turn.",
    StockTurn.SELL_BUY_OR_BUY_SELL: "You may make one purchase, and sell shares before or after it, but not both.",
    StockTurn.SELL_BUY_SELL: "You may make one purchase, and sell shares before it, after it or both.",
}
ZONES = {
    Zone.YELLOW: "Yellow zone: the company's shares do not count towards the certificate limit.",
    Zone.ORANGE: "Orange zone: as yellow, and you may hold any part of the company.",
    Zone.BROWN: "Brown zone: as orange, and you may buy any number of its pool shares in one turn.",
}
LAY_TIMES = {
    When.TRACK_STEP: "Once, in its track step, a company that owns it",
    When.ANY_STEP: "Once, at any step of its turn, a company that owns it",
    When.ON_SALE: "At the moment when a company buys it, the seller",
    When.BETWEEN_TURNS: "Once, in any stock round, before any company's first move or in their own company's track "
    "step, a player who owns it",
}


def standard_topics(title: Title, setting: str, additions: Mapping[str, str], *own: Topic) -> list[Topic]:
    """Return a title's topics: the shared ones, then its own, then one for each private.

    `setting` says where its railways run. `additions` has its own sentences for shared topics, by their titles.
    """
    topics = {one.title: one for one in (*_basics(title, setting), *_shares(title), *_operating(title), *_help(title))}
    for name, text in additions.items():
        topics[name] = replace(topics[name], text=f"{topics[name].text}\n{text}")
    return [*topics.values(), *own, *(_private(title, private) for private in title.privates.values())]


def _basics(title: Title, setting: str) -> Iterator[Topic]:
    company, (first, second, *_) = next(iter(title.companies)), title.privates.values()
    step, bid = title.money(title.bids.step), second.face_value + title.bids.step
    yield Topic(
        "Overview",
        f"Buy shares in railway companies {setting}. The largest shareholder of each is its president, who lays its "
        "track and runs its trains for dividends. Stock rounds and operating rounds alternate until the bank runs out "
        "or somebody goes bankrupt. The richest player wins.",
        (title.name,),
    )
    yield Topic(
        "Typing moves",
        f"Auction: buy {first.symbol}, bid {second.symbol} {bid}, pass.\n"
        f"Stock round: par {company} {max(title.market.pars)}, buy {company}, sell {company} 2, pass.\n"
        f"Operating: lay, station, run best, pay, withhold, buy 3, buy 3 from {company} for 150, trade in 4 for D, "
        f"buy {second.symbol} {second.face_value}, discard 3, bankrupt, pass, done.\n"
        f"Put ; between moves, as in: {title.example}\n"
        "A move for a later step skips the optional ones before it, pass skips one step, and done skips the rest of "
        "the turn. Type the start of a move, such as lay, to be shown the choices.",
        ("notation", "moves", "commands"),
    )
    multiples = f", and a multiple of {step}" if title.bids.multiples_only else ""
    tied_up = "even when it is beaten" if title.bids.beaten_bids_tie_up_cash else "while it is the highest"
    yield Topic(
        "The auction",
        "On your turn, buy the cheapest unsold private at its price, bid on another, or pass. A bid is at least "
        f"{step} above the face value or the highest bid{multiples}. Its money is set aside {tied_up}.\n"
        "When the cheapest is sold, the next goes to its only bidder. Several bidders compete for it, the lowest "
        "raising or dropping out, until one is left. This goes on until a private has no bid.\n"
        f"If everybody passes in a row, {first.symbol} gets {step} cheaper, and at nothing the next player must take "
        "it. Once it is sold, the privates pay their owners instead.",
        ("auction", "waterfall", "bid", "contest"),
    )


def _shares(title: Title) -> Iterator[Topic]:
    money, rules = title.money, title.shares
    once = " Each company can be sold only once in a turn." if rules.one_sale_a_turn else ""
    yield Topic(
        "Stock round",
        f"{STOCK_TURNS[rules.turn]}{once} A purchase is one share, or the start of a company. The round ends when "
        "everybody has passed in a row, and priority goes to the left of the last player who bought or sold. Then "
        "each company whose shares are all held by players moves up one row.",
        ("priority deal", "sold out"),
    )
    yield Topic(
        "Starting a company",
        f"Choose a par price of {listed(map(money, title.market.pars), 'or')}, and pay it for each share in the "
        f"president's certificate. The company floats when {rules.float_percent}% of it has left the IPO. The bank "
        "then pays it ten times its par price, and it operates from the next operating round.",
        ("par", "start", "float", "IPO"),
    )
    yield Topic(
        "Buying and selling",
        "A share costs the par price from the IPO, and the market price from the pool. The bank gets the money. You "
        "cannot buy a company that you sold in this round.\n"
        "From the second stock round you can sell any company that has a par price, until the pool holds half of it. "
        "You get the present price for every share in the sale, and then it falls one row for each.",
        ("buy", "buying", "sell", "selling", "shares", "pool"),
    )
    yield Topic(
        "The president",
        "The president makes all of a company's decisions. A player who comes to hold more takes over at once: of "
        "several, the nearest on the president's left. A president can sell out of the president's certificate only "
        "if somebody else holds enough shares to take it. That is a dump, and it cannot be refused.",
        ("director", "presidency", "dump"),
    )
    yield Topic(
        "Limits",
        f"You may buy up to {title.limits[title.variant.players].holding_percent}% of a company. Each private and each "
        "certificate counts towards the certificate limit, the president's as one. The market's coloured zones ease "
        "this. If you are over a limit and can sell, you must sell before you buy or pass.\n"
        + "\n".join(
            f"{players} players: {money(limits.starting_cash)} each, {limits.certificates} certificates"
            for players, limits in title.limits.items()
        ),
        ("certificate limit", "cert limit", "holding limit", "starting cash"),
    )
    zones = {cell.zone for cell in title.market.cells.values()}
    yield Topic(
        "The market",
        "A price moves right on a dividend, left without one, down for each share sold, and up if the company is sold "
        "out as a stock round ends. At the end of a row it goes up instead of right, or down instead of left. A "
        "marker goes under any that are already in its cell.\n"
        + "\n".join(text for zone, text in ZONES.items() if zone in zones),
        ("market", "prices", "zones", *(f"{zone.name.lower()} zone" for zone in ZONES if zone in zones)),
    )
    yield Topic(
        "Public companies",
        "\n".join(
            f"{one.symbol}: {one.name}. Home: {title.board.hex_name(one.home)}. Further stations: "
            f"{listed(map(money, one.station_costs[1:])) or 'none'}."
            for one in title.companies.values()
        ),
        ("companies", *title.companies),
    )


def _operating(title: Title) -> Iterator[Topic]:
    yield Topic(
        "Operating round",
        "Privates pay their owners. Then each floated company lays track, places a station, runs its trains, pays or "
        "withholds, and buys trains. The highest price goes first. Between equal prices, the marker further right "
        "goes first, then the one higher up, then the one on top.",
        ("OR", "operating", "turn order"),
    )
    yield Topic(
        "Track",
        "A company may lay one yellow tile or upgrade one tile in a turn, in a hex that it reaches or has a station "
        "in. It pays the terrain cost shown on what it covers. An upgrade takes the next colour that the phase "
        "allows, and keeps all the old track, cities and labels. Towns are never upgraded. Track may not run off the "
        "map, across a barrier, or into a blank side of a grey or red hex. Some privates block a hex while a player "
        "owns them.",
        ("lay", "tiles", "upgrades", "terrain"),
    )
    yield Topic(
        "Stations",
        "A company's home station is free. After that it may buy one a turn, in a vacant space that it reaches, but "
        "never two in one hex. One space in each home city is reserved for its company. A city that is full of other "
        "companies' stations blocks routes through it.",
        ("tokens", "home station", "reservations"),
    )
    yield Topic(
        "Routes",
        "A route joins two or more stops, including one of the company's stations. A train's number is the most stops "
        "that it visits, counting cities, towns and off-board areas, and it skips none. A diesel (D) has no limit. A "
        "route cannot reverse, visit a stop twice, or pass through an off-board area or a blocked city. A company's "
        "trains may share stops but not track. An off-board area's value depends on the phase. run best finds the "
        "highest total for you.",
        ("run", "best", "revenue", "off-board", "route shape"),
    )
    yield Topic(
        "Dividends",
        "Pay out all the revenue, and the price moves right. Or withhold it all for the company, and the price moves "
        "left, as it does when there is no revenue. Each share gets a tenth. Pool shares pay the company, and IPO "
        "shares pay nobody.",
        ("pay", "withhold"),
    )
    phases = listed((phase.name for phase in title.phases.values() if phase.companies_buy_privates), "or")
    yield Topic(
        "Buying privates",
        f"In phase {phases}, a company may buy privates from players at any point of its turn, for half to twice their "
        "face value. The seller must agree, or can name another price. The company then gets the income and any power "
        "meant for a company, and can never sell the private on.",
        ("privates", "consent"),
    )
    yield Topic(
        "Trains",
        "After running, a company with room for a train may buy the bank's next one or any in the pool, at face "
        "value. Or it may buy another company's, at any price that its president accepts. A trade-in is allowed even "
        "at the limit. A company over the limit discards to the pool, unpaid.\n"
        + "\n".join(_train(title, card) for card in title.trains.values()),
        ("diesel", "trade-in", "discard", "train limit"),
    )
    yield Topic(
        "Forced purchase",
        "A company that has a route and no train must buy one. If it cannot pay for the cheapest train of the bank or "
        "pool, its president pays the rest, selling shares if need be. No more may be sold than that takes, and no "
        "sale may change this company's president. A president who cannot raise enough may go bankrupt: the shares "
        "that can be sold are sold, all their cash is lost, and the game ends.",
        ("emergency", "ebuy", "emr", "bankrupt", "bankruptcy"),
    )
    yield Topic(
        "Phases",
        "The first train of each kind starts its phase at once. The number of operating rounds changes only after the "
        "next stock round.\n" + "\n".join(_phase(title, number) for number in title.phases),
        ("rust", "rusting"),
    )
    yield Topic(
        "The end",
        f"The bank starts with {title.money(title.limits[title.variant.players].bank)}, including the players' cash. "
        "If it runs out in an operating round, that set of operating rounds is the last. If in a stock round, the "
        "next set is. A bankruptcy ends the game at once. Wealth is cash, shares at their price, and privates at face "
        "value. Tied players share the win.",
        ("winning", "bank", "wealth"),
    )


def _help(title: Title) -> Iterator[Topic]:
    (company, other, *_), private = title.companies, list(title.privates.values())[-1]
    yield Topic(
        "Standing orders",
        "An order moves for you while you are away. It is private, and you are told why if it stops.\n"
        '"pass": for the rest of the stock round, or in the auction until everybody has passed.\n'
        f'"bid {private.symbol} up to {private.face_value + 50}", or "stay out of {private.symbol}".\n'
        f'"buy {company} up to 3" or "buy {company} until it floats", with "then pass" if you like.\n'
        f'"buy {company}, else {other}, then pass": each turn, the first of them that you can buy.\n'
        f'"{company} run and pay", or "withhold": its whole turn, building and buying nothing. Add "only" to play the '
        "other steps yourself.\n"
        '"refuse offers": for your privates and your companies\' trains.',
        ("orders", "proxy", "autopass"),
    )
    yield Topic(
        "Skipped steps",
        "A step is skipped if you could only pass, make an offer for another player's private, or do something that "
        "you could as well have done earlier in the turn. To be asked anyway, choose the setting steps=ask.",
        ("skip", "steps"),
    )


def _train(title: Title, card: TrainCard) -> str:
    facts = [title.money(card.prices[card.name]), f"{card.count} in all" if card.count else "unlimited"]
    if card.rusts_in:
        facts.append(f"rusts in phase {title.phases[card.rusts_in].name}")
    if card.on_sale_from:
        facts.append(f"on sale from phase {title.phases[card.on_sale_from].name}")
    for price in dict.fromkeys(card.trade_ins.values()):
        given = listed((train for train, cost in card.trade_ins.items() if cost == price), "or")
        facts.append(f"{title.money(price)} with a {given} traded in")
    return f"{card.name}: {', '.join(facts)}"


def _phase(title: Title, number: int) -> str:
    phase = title.phases[number]
    facts = [
        f"{phase.newest_colour} tiles",
        f"{counted(max(phase.train_limits.values()), 'train')} at most",
        counted(phase.operating_rounds, "operating round"),
        *(f"{card.name}-trains rust" for card in title.trains.values() if card.rusts_in == number),
    ]
    if phase.closes_privates:
        facts.append("privates close")
    return f"Phase {phase.name}: {', '.join(facts)}."


def _private(title: Title, private: Private) -> Topic:
    incomes = [title.money(private.income(FIRST_PHASE))]
    for number, phase in title.phases.items():
        if number > FIRST_PHASE and private.income(number) != private.income(number - 1):
            incomes.append(f"{title.money(private.income(number))} from phase {phase.name}")
    facts = [
        f"Its face value is {title.money(private.face_value)}, and in each operating round it pays "
        f"{', then '.join(incomes)}.",
        *(_power(title, ability) for ability in private.abilities),
    ]
    return Topic(f"{private.symbol}: {private.name}", " ".join(facts), (private.symbol, private.name))


def _power(title: Title, ability: Ability) -> str:
    """Explain one of a private's powers in whole sentences."""
    match ability:
        case abilities.BlocksHexes(hexes):
            return f"While a player owns it, nobody may build in {listed(map(title.board.hex_name, hexes), 'or')}."
        case abilities.LaysTiles():
            return _tile_power(title, ability)
        case abilities.TerrainDiscount(terrain, amount):
            return f"A company that owns it pays {title.money(amount)} less in hexes whose only terrain is {terrain}."
        case abilities.ExchangesForShare(company, sources):
            piles = " or the ".join(map(title.pile, sources))
            return f"A player may close it for a free share of {company} from the {piles}, even out of turn."
        case abilities.ComesWithShare(company, presidency):
            which = company if title.random_set_ups == 1 else "a company drawn at set-up"
            if presidency:
                return f"Its first buyer gets the president's certificate of {which}, and sets the par price."
            return f"Its first buyer gets a share of {company}."
        case abilities.ClosesOnTrain():
            return "It closes when that company first buys a train."
        case abilities.CannotBeSold():
            return "It cannot be sold."
        case abilities.StaysOpen():
            return "If a player owns it when the others close, it stays open."


def _tile_power(title: Title, power: LaysTiles) -> str:
    hexes = listed(map(title.board.hex_name, power.hexes), "and" if power.joined else "or")
    text = f"{LAY_TIMES[power.when]} may lay tile {listed(power.tiles, 'or')} in {hexes}, with no need to reach it."
    if power.with_station:
        return f"{text} That is its tile for the turn, at the usual cost, and it may then put a free station there."
    if power.joined:
        return f"{text} Both are free and extra, and they must join. An ordinary tile in either hex ends the power."
    return f"{text} The tile is free, and is not a company's tile for the turn."
