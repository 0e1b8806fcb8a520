"""What /rules says about 1858."""

from games.interface import Topic
from games.rail.specs import Private, TrainCard
from games.rail.titles.g1858.board import BOARD
from games.rail.titles.g1858.companies import COMPANIES, PRIVATES
from games.rail.titles.g1858.data import CARD_OF, CARDS, CARDS_FOR_TWO, LIMITS, PRICES, money
from games.text import listed

PHASE_NEWS = {
    3: "green tiles and metre gauge arrive, five more privates go on sale, and privates pay more",
    4: "2H trains are wounded, and train limits fall by one",
    5: "brown tiles arrive, companies have ten shares and at most two trains, and privates close after this round",
    6: "2H trains rust, and 4H and 2M trains are wounded",
    7: "grey tiles and the 5D arrive, 4H and 2M trains rust, and 6H and 3M trains are wounded",
}


def _card(card: TrainCard) -> str:
    sides = " or ".join(f"{side} {money(price)}" for side, price in card.prices.items())
    return f"{sides}: {card.count} cards ({CARDS_FOR_TWO[card.name].count} with two players), from phase {card.phase}"


def _private(private: Private) -> Topic:
    early, late = private.incomes
    pays = f"{money(early)}, then {money(late)} from phase 3" if 0 < early < late else money(late)
    cities = listed(map(BOARD.hex_name, private.cities), "or")
    facts = [
        f"On sale from phase {private.from_phase}, for at least {money(private.minimum_bid)}.",
        f"Its face value is {money(private.face_value)}, and in each operating round it pays {pays}.",
        f"Its home hexes are {listed(map(BOARD.hex_name, private.homes))}."
        if private.homes
        else "It lays no track and cannot be exchanged.",
        f"It can start a company at {money(private.start_price)}, in {cities}."
        if private.start_price
        else "It cannot start a company.",
    ]
    return Topic(f"{private.symbol}: {private.name}", " ".join(facts), (private.symbol, private.name))


TOPICS = (
    Topic(
        "Overview",
        "Buy small private railways, turn them into public companies, build track across Spain and Portugal and run "
        "trains for dividends. A stock round is followed by two operating rounds, until the bank runs out. The "
        "richest player wins.",
        ("1858",),
    ),
    Topic(
        "Typing moves",
        "Stock round: bid M&A 105, buy RP, sell RP 2, start RP P&L, exchange L&C RP, convert RP, pass.\n"
        "Operating: lay G8 57 north, station Madrid, run best, pay, pay half, withhold, buy 4H, buy 4H from N 150, "
        "scrap 2H, emergency 2, issue 1, redeem 1, pass, done.\n"
        "Put ; between moves. A move for a later step skips the optional ones before it, pass skips one step, and "
        "done skips the rest of the turn. Type the start of a move, such as lay, to be shown the choices.",
        ("notation", "moves", "commands"),
    ),
    Topic(
        "Stock round",
        "On your turn you may sell shares, exchange privates and convert companies, with one sale of each company. "
        "Then you may do one of three things: buy a share, start a company or auction a private. The round ends when "
        "everyone has passed in a row. Priority goes to the left of the last player who acted on their own turn; "
        "converting does not count.",
        ("priority deal", "SR"),
    ),
    Topic(
        "Auctions",
        "Name an unsold private and bid at least its minimum. Bids rise in steps of P5, and whoever drops out stays "
        "out. Anyone who cannot raise, or is at the certificate limit, is dropped at once. The next turn belongs to "
        "the player after the one who opened the auction.",
        ("bid",),
    ),
    Topic(
        "Buying and selling",
        "A treasury share pays the company and a pool share pays the bank. You cannot buy a company that you sold in "
        "this round. You can sell once a company has operated, while the pool holds no more than half of it. The price "
        "falls one space only when the director sells. Whoever holds the most shares directs, and a director can "
        "sell out only if somebody else has two shares.",
        ("buy", "sell", "shares", "director", "pool"),
    ),
    Topic(
        "Limits",
        "You may buy up to 60% of a company, or 70% with two players. Each private and each certificate counts towards "
        "the certificate limit, the director's as one. Over it, you must sell before you can pass.\n"
        + "\n".join(
            f"{players} players: {money(limits.starting_cash)} each, {limits.certificates} certificates"
            for players, limits in LIMITS.items()
        ),
        ("certificate limit", "cert limit", "holding limit", "starting cash"),
    ),
    Topic(
        "Public companies",
        "The eight are alike in all but name.\n" + "\n".join(f"{symbol}: {name}" for symbol, name in COMPANIES.items()),
        tuple(COMPANIES),
    ),
    Topic(
        "Starting a company",
        "From the second stock round until phase 5, give up a private that has a home city and pay its starting price "
        "once. You get 40% of a five-share company, which gets the money, the private and a free station in that city. "
        "From phase 5, choose a price from P70 to P150 and pay it twice for 20% of a ten-share company, which pays "
        "twice a city's value for its first station.",
        ("start", "float", "par", "home station"),
    ),
    Topic(
        "Exchanging a private",
        "In a stock round you may give a private to a company for a treasury share, if its director agrees. The "
        "company must reach track in one of the private's home hexes, or have a station in one. It may then place a "
        "free station in a city reserved for that private.",
        ("exchange", "free station", "consent"),
    ),
    Topic(
        "Converting",
        "On your stock turn you may turn a five-share company that you direct into a ten-share one, for nothing. It "
        "gains five treasury shares and room for one more train, and every share becomes 10%.",
        ("convert", "ten shares"),
    ),
    Topic(
        "Operating round",
        "Players' privates pay their owners, then lay track in turn. Companies follow, dearest first: track, a "
        "station, the run, the dividend, closing their privates for face value, trains, and last issuing or redeeming.",
        ("OR", "turn order"),
    ),
    Topic(
        "Track",
        "Lay or upgrade one tile, and a second in another hex for P20, or P10 if either adds only metre gauge. The "
        "first tile in a hex pays the terrain, halved for metre gauge; the director makes up what the treasury lacks. "
        "You must reach new track on the tile, or its city. An upgrade keeps all the old track, and a city takes the "
        "tile with the most exits that fits.",
        ("lay", "tiles", "upgrades", "terrain"),
    ),
    Topic(
        "Home hexes",
        "An empty home hex is kept for its privates, and for a company that owns one, until they close. Its first tile "
        "must have the exits marked there. A private lays yellow tiles only: in its home hexes, free of terrain, or "
        "wherever it can reach from them, at its owner's cost. It also reserves a space in each home city.",
        ("privates", "reservations"),
    ),
    Topic(
        "Gauges",
        "Broad gauge is solid, metre gauge (from phase 3) is dashed, and dual gauge counts as both. M trains need "
        "metre or dual, and all others broad or dual. When tracing where to build, a company changes gauge only at "
        "its own stations.",
        ("broad", "metre", "dual", "narrow"),
    ),
    Topic(
        "Stations",
        "A company has three, and places at most one a turn, in a city that it reaches. It costs P40 for each "
        "provincial border from its nearest station, or P20 in the same province. A reserved space is open only to "
        "the company that owns the private. A city filled by others blocks routes through it.",
        ("tokens", "provinces"),
    ),
    Topic(
        "Routes",
        "A route has two or more stops, including one of the company's stations. It skips no city, ends at any port, "
        "France or full city, and visits Madrid and France once at most. Trains share no track.\n"
        "H: the number counts hex sides crossed, and every stop pays.\n"
        "M: it counts cities, ports and France, and towns pay too.\n"
        "E: it counts the same, and towns pay nothing. D: as E, doubled.\n"
        "A wounded train earns half. run best finds the highest total for you.",
        ("run", "best", "revenue", "wounded"),
    ),
    Topic(
        "Dividends",
        "Pay all, pay half or withhold. Treasury shares pay the company and pool shares pay nobody. The price rises "
        "if ten times the payment per share is at least the price, and falls if nothing is paid.",
        ("pay", "withhold", "half"),
    ),
    Topic(
        "Trains",
        "Buy the bank's next train or any in the pool, choosing its side, or another company's at any price that its "
        "director accepts. A wounded train may be scrapped. Ending the step with no train lowers the price. The limit "
        "is 3, or 4 with ten shares; one fewer in phase 4; and 2 from phase 5.\n"
        + "\n".join(map(_card, CARDS.values())),
        ("scrap", "discard", "train limit", *CARD_OF),
    ),
    Topic(
        "Emergency money",
        "A company with no train may issue shares to buy one from the bank or pool, but no more than it needs, and "
        "each issue lowers the price. Its director may add what is still lacking. It need not buy a train unless it "
        "has issued for one, and nobody goes bankrupt.",
        (
            "emergency",
            "ebuy",
            "emr",
        ),
    ),
    Topic(
        "Issuing and redeeming",
        "At the end of its turn a company may sell treasury shares to the pool, which lowers its price one space, or "
        "buy its shares back from the pool. It cannot issue in its first turn.",
        ("issue", "redeem"),
    ),
    Topic(
        "The market",
        f"Prices run {', '.join(map(str, PRICES[1:]))}. A marker that moves goes under any already there. A company "
        "that falls below P50 closes: its shares, cash, trains and stations are lost, and it can be started again.",
        ("prices", "closing"),
    ),
    Topic(
        "Phases",
        "The first train of each new kind starts a phase.\n"
        + "\n".join(f"Phase {phase}: {news}." for phase, news in PHASE_NEWS.items())
        + "\nThe fifth phase 7 train, or the third with two players, rusts the 6H and 3M.",
        ("rust", "rusting"),
    ),
    Topic(
        "Private closure round",
        "After the operating round in which phase 5 begins, each player's private closes for its face value, or for a "
        "share of a connected company. A treasury share needs the director's consent, and the company gets the face "
        "value and any free station. A pool share can be taken if there is no treasury share, the director refuses, "
        "or you are the director. The holding limit does not apply.",
        ("closure", "cash"),
    ),
    Topic(
        "The end",
        "If the bank runs out in an operating round, that round is the last. Otherwise the next one is. Wealth is "
        "cash, shares at their price, and privates at face value. Tied players share the win.",
        ("winning", "bank", "wealth"),
    ),
    Topic(
        "Standing orders",
        "An order moves for you while you are away. It is private, and you are told why if it stops.\n"
        '"pass": for the rest of the stock round, auctions too. Or "pass except auctions".\n'
        '"bid M&A up to 120", "stay out of M&A", "stay out of all auctions": before or during an auction.\n'
        '"buy RP up to 3", with "then pass" if you like: until you hold that many.\n'
        '"buy MZA, else RP, then pass": each turn, the first of them that you can buy.\n'
        '"auction M&A up to 120": uses a stock turn to open it, then bids for you.\n'
        '"M&A lays no track", or "no track" for all your privates.\n'
        '"MZA run and pay", "pay half" or "withhold": its whole turn, building and buying nothing. Add "only" to play '
        "the other steps yourself.\n"
        '"allow exchanges into MZA", or "refuse".',
        ("orders", "proxy", "autopass"),
    ),
    *map(_private, PRIVATES.values()),
)
