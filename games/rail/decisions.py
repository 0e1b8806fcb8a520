"""What the turn message says: who is acting, with what, and what they can do."""

from games.interface import Choice, Decision, Names
from games.rail import pictures, rules
from games.rail.actions import Bankrupt, BuyPrivate, BuyTrain, Exchange, Pass
from games.rail.costs import certain_falls, cost_of
from games.rail.dangers import fleet
from games.rail.finance import private_income
from games.rail.narration import last_rounds
from games.rail.notation.offers import PAYOUT_LABELS, first_choices, out_of_turn_choices
from games.rail.notation.previews import dividend_preview, standing_bids
from games.rail.state import Asked, Stage, State
from games.rail.steps.forced_purchase import cheapest_train, must_buy, shortfall
from games.rail.steps.share_trading import must_sell
from games.rail.steps.waterfall import committed, front
from games.rail.train_names import train_label
from games.text import counted, listed

PICTURES = {
    Asked.WATERFALL: pictures.PRIVATES,
    Asked.CONTEST: pictures.PRIVATES,
    Asked.PRIVATES: pictures.PRIVATES,
    Asked.PAR: pictures.MARKET,
    Asked.STOCK: pictures.HOLDINGS,
    Asked.AUCTION: pictures.HOLDINGS,
    Asked.CONSENT: pictures.HOLDINGS,
    Asked.CLOSE_PRIVATE: pictures.HOLDINGS,
    Asked.TRACK: pictures.REACH,
    Asked.STATION: pictures.REACH,
    Asked.RUN: pictures.REACH,
    Asked.DIVIDEND: pictures.REACH,
    Asked.TRAINS: pictures.TRAINS,
    Asked.DISCARD: pictures.TRAINS,
    Asked.SHARES: pictures.HOLDINGS,
    Asked.NOTHING: pictures.WEALTH,
}
MOST_QUICK_ANSWERS = 5


def picture(state: State) -> str:
    return pictures.TRAINS if isinstance(state.turn.request, BuyTrain) else PICTURES.get(state.asked, pictures.MAP)


def _funds(state: State) -> str:
    money = state.title.money
    if state.asked != Asked.PRIVATE_TRACK and (company := state.companies.get(state.actor)):
        has = listed([money(company.cash), *fleet(state, company)])
        return f"{company.symbol} has {has}. Its price is {money(state.price(company.symbol))}."
    set_aside = committed(state, state.awaited)
    bids = f", of which {money(set_aside)} is set aside for your bids" if set_aside else ""
    return f"You have {money(state.cash[state.awaited])}{bids}."


def _headline(state: State) -> str:
    turn = state.turn
    match state.asked:
        case Asked.AUCTION if turn.auction:
            return f"{turn.auction.private} is up for auction"
        case Asked.CONTEST:
            return f"{front(state)} has several bidders"
        case Asked.WATERFALL:
            return "your turn in the auction"
        case Asked.PAR:
            return f"you are {state.title.words.director} of {state.actor}"
        case Asked.CONSENT if turn.countered:
            return "a counter-offer"
        case Asked.CONSENT:
            return f"an offer for {turn.request.private if isinstance(turn.request, BuyPrivate) else state.actor}"
        case Asked.PRIVATE_TRACK if turn.tile_offer:
            return f"{turn.tile_offer.private} has a tile to lay"
        case Asked.FREE_STATION | Asked.HOME_STATION if turn.offer:
            return f"a {'free' if turn.offer.optional else 'home'} station for {turn.offer.company}"
        case Asked.DISCARD:
            return f"{state.actor} has too many trains"
        case Asked.CLOSE_PRIVATE:
            return f"{state.actor} is closing"
    return f"{state.actor} operates in {state.round_name}" if state.actor else f"your turn in {state.round_name}"


def occasion(state: State) -> str:
    """Name the kind of turn in progress, as `Decision.occasion` does."""
    if state.interruption:
        return ""
    if state.stage == Stage.STOCK:
        return "your stock turn"
    if state.stage == Stage.AUCTION:
        return "your auction turn"
    return f"{state.actor}'s {'closing' if state.stage == Stage.CLOSURE else 'turn'}"


def _offer(state: State, names: Names) -> str:
    """Describe the deal that play is waiting for an answer to."""
    turn, money, privates = state.turn, state.title.money, state.title.privates
    asker, request = names[turn.seat], turn.request
    assert request
    if isinstance(request, Exchange):
        value = money(privates[request.private].face_value)
        gets = f"{value} from the bank" if state.stage == Stage.CLOSURE else f"the private, worth {value},"
        offer = f"{asker} offers {request.private} for a treasury share."
        return f"{offer} {state.actor} would get {gets} and any free station."
    if turn.countered:
        return _counter_offer(state, request, names)
    offers = f"{f'{turn.operator} ({asker})' if turn.operator else asker} offers {money(request.price)}"
    if isinstance(request, BuyTrain):
        return f"{offers} for its {train_label(request.train.name)}."
    private = privates[request.private]
    terms = f"has a face value of {money(private.face_value)} and pays {money(private.income(state.phase))}"
    return f"{offers} for your private {private.symbol}, which {terms}."


def _counter_offer(state: State, sale: BuyTrain | BuyPrivate, names: Names) -> str:
    price = state.title.money(sale.price)
    if isinstance(sale, BuyTrain):
        director = names[state.companies[sale.seller].director]
        return f"{sale.seller} ({director}) asks {price} for its {train_label(sale.train.name)}."
    return f"{names[int(state.owners[sale.private])]} asks {price} for the private {sale.private}."


def _auction(state: State, names: Names) -> str:
    bids = ((private, standing_bids(state, private, names)) for private in state.title.privates)
    return " ".join(f"Bids on {private}: {bidders}." for private, bidders in bids if bidders)


def _forced_purchase(state: State) -> str:
    train, money, cash = cheapest_train(state), state.title.money, state.operating.cash
    must = f"It must buy a train, and the cheapest is a {train_label(train.train.name)} at {money(train.price)}."
    if train.price <= cash:
        return must
    short = f", and are {money(lacking)} short" if (lacking := shortfall(state)) > 0 else ""
    return (
        f"{must} You would pay {money(train.price - cash)} of that. You have {money(state.cash[state.awaited])}{short}."
    )


def _situation(state: State, names: Names) -> str:
    turn, money = state.turn, state.title.money
    if turn.auction:
        return f"{names[turn.auction.leader]} leads with {money(turn.auction.bid)}."
    if turn.request:
        return _offer(state, names)
    if state.stage == Stage.AUCTION:
        return _auction(state, names)
    if turn.discarding:
        return f"Its limit is now {state.train_limit(state.companies[state.actor])}."
    if turn.tile_offer:
        return "" if turn.tile_offer.optional else "Its second tile must join the first."
    if Bankrupt in state.step.rules and must_buy(state):
        return _forced_purchase(state)
    if turn.emergency_price:
        return "It has issued shares for a train, and must buy one."
    if state.asked == Asked.TRAINS and len(state.operating.trains) >= state.train_limit(state.operating):
        return f"It must {'trade in' if Bankrupt in state.step.rules else 'scrap'} a train to buy one."
    if state.asked == Asked.DIVIDEND:
        income = private_income(state, turn.operator) if state.title.dividends.include_privates else 0
        return f"It earned {money(turn.earnings)}{f', including {money(income)} from its privates' if income else ''}."
    if reasons := certain_falls(state):
        return f"Its price will fall {'twice ' if reasons[1:] else ''}this turn, as it has {listed(reasons)}."
    return (state.asked == Asked.STOCK and must_sell(state)) or ""


def _as_verb_phrase(state: State, choice: Choice) -> str:
    """Word a choice to follow "You can"."""
    if choice.move.split()[0] != "pass" or state.asked in (Asked.AUCTION, Asked.CONTEST):
        return choice.label[0].lower() + choice.label[1:]
    cost = cost_of(state, [Pass()]).brief if state.stage == Stage.OPERATING else ""
    return f"pass ({cost})" if cost else "pass"


def _options(state: State, choices: list[Choice], names: Names) -> str:
    if state.asked == Asked.DIVIDEND:
        return "".join(
            f"\n{PAYOUT_LABELS[way]}: {dividend_preview(state, way, names)}" for way in state.title.dividends.payouts
        )
    phrases = (_as_verb_phrase(state, choice) for choice in choices)
    for_company = state.actor and state.stage == Stage.OPERATING and not state.turn.tile_offer
    return f" {'It' if for_company else 'You'} can {listed(phrases, 'or')}."


def decision(state: State, names: Names) -> Decision:
    choices = first_choices(state)
    detail = " ".join(filter(None, (_situation(state, names), _funds(state)))) + _options(state, choices, names)
    # All or none, since a part of them would look like the only moves, or the recommended ones.
    quick = choices if len(choices) <= MOST_QUICK_ANSWERS else []
    return Decision(
        seat=state.awaited,
        key=str(state.actions),
        headline=_headline(state),
        detail=detail,
        task=rules.task(state),
        quick_answers=tuple(quick),
        turn=state.turn.number,
        actor=state.turn.operator,
        occasion=occasion(state),
    )


def briefing(state: State, seat: int | None) -> list[str]:
    """Return the lines that go beside the picture: the bank, the seat's holdings and warnings, and who is to come."""
    money = state.title.money
    lines = [f"Phase {state.this_phase.name}. The bank has {money(state.bank)}."]
    if state.bank_broken and state.stage != Stage.OVER:
        lines[0] += f" It has broken. {last_rounds(state.title, state.stage == Stage.OPERATING)}"
    if seat is not None:
        piles = {symbol: state.shares_of(symbol) for symbol in sorted(state.title.companies)}
        shares = [
            f"{held} {symbol}{f' ({state.title.words.director})' if pile.director == seat else ''}"
            for symbol, pile in piles.items()
            if (held := pile.held[seat])
        ]
        privates = [f"the private {one}" if one in piles else one for one in state.privates_of(seat)]
        certificates = f"{counted(state.certificates(seat), 'certificate')} of the {state.limits.certificates} allowed"
        lines.append(f"You hold {listed([money(state.cash[seat]), *shares, *privates])}: {certificates}.")
        if seat != state.awaited and (choices := out_of_turn_choices(state, seat)):
            lines.append(f"Even out of turn, you can {listed((_as_verb_phrase(state, one) for one in choices), 'or')}.")
    if state.queue:
        lines.append(f"Still to come in this round: {', '.join(state.queue)}.")
    return lines
