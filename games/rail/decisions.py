"""What the turn message says: who is acting, with what, and what they can do."""

from collections import Counter

from games.interface import Choice, Decision, Names
from games.rail import pictures, rules
from games.rail.actions import BuyTrain, Exchange, Pass
from games.rail.companies import PRIVATES
from games.rail.costs import certain_falls, cost_of
from games.rail.finance import private_income
from games.rail.notation.offers import PAYOUT_LABELS, first_choices
from games.rail.notation.previews import dividend_preview
from games.rail.state import Asked, Company, Stage, State
from games.rail.steps.share_trading import must_sell
from games.rail.titles.g1858.data import money
from games.text import counted, listed

PICTURES = {
    Asked.STOCK: pictures.HOLDINGS,
    Asked.AUCTION: pictures.HOLDINGS,
    Asked.CONSENT: pictures.HOLDINGS,
    Asked.CLOSE_PRIVATE: pictures.HOLDINGS,
    Asked.TRAINS: pictures.TRAINS,
    Asked.DISCARD: pictures.TRAINS,
    Asked.SHARES: pictures.HOLDINGS,
    Asked.NOTHING: pictures.WEALTH,
}
MOST_QUICK_ANSWERS = 5
SPELT = {2: "two", 3: "three", 4: "four"}


def picture(state: State) -> str:
    return pictures.TRAINS if isinstance(state.turn.request, BuyTrain) else PICTURES.get(state.asked, pictures.MAP)


def _trains(state: State, company: Company) -> list[str]:
    kinds = Counter(f"{'wounded ' if state.is_wounded(train) else ''}{train.name}" for train in company.trains)
    return [f"a {kind}" if count == 1 else f"{SPELT[count]} {kind}s" for kind, count in kinds.items()] or ["no train"]


def _funds(state: State) -> str:
    if company := state.companies.get(state.actor):
        has = listed([money(company.cash), *_trains(state, company)])
        return f"{company.symbol} has {has}. Its price is {money(state.price(company.symbol))}."
    return f"You have {money(state.cash[state.awaited])}."


def _headline(state: State) -> str:
    turn = state.turn
    if turn.auction:
        return f"{turn.auction.private} is up for auction"
    if turn.request:
        return f"an offer for {state.actor}"
    if turn.offer:
        return f"a {'free' if turn.offer.optional else 'home'} station for {state.actor}"
    if turn.discarding:
        return f"{state.actor} has too many trains"
    if state.stage == Stage.CLOSURE:
        return f"{state.actor} is closing"
    return f"{state.actor} operates in {state.round_name}" if state.actor else f"your turn in {state.round_name}"


def occasion(state: State) -> str:
    """Name the kind of turn in progress, as `Decision.occasion` does."""
    if state.interruption:
        return ""
    if state.stage == Stage.STOCK:
        return "your stock turn"
    return f"{state.actor}'s {'closing' if state.stage == Stage.CLOSURE else 'turn'}"


def _situation(state: State, names: Names) -> str:
    turn, asker = state.turn, names[state.turn.seat]
    if turn.auction:
        return f"{names[turn.auction.leader]} leads with {money(turn.auction.bid)}."
    if isinstance(request := turn.request, Exchange):
        value = money(PRIVATES[request.private].face_value)
        gets = f"{value} from the bank" if state.stage == Stage.CLOSURE else f"the private, worth {value},"
        offer = f"{asker} offers {request.private} for a treasury share."
        return f"{offer} {state.actor} would get {gets} and any free station."
    if isinstance(request, BuyTrain):
        return f"{turn.operator} ({asker}) offers {money(request.price)} for its {request.train.name}."
    if turn.discarding:
        return f"Its limit is now {state.train_limit(state.companies[state.actor])}."
    if turn.emergency_price:
        return "It has issued shares for a train, and must buy one."
    if state.asked == Asked.TRAINS and len(state.operating.trains) >= state.train_limit(state.operating):
        return "It must scrap a train before it can buy one."
    if state.asked == Asked.DIVIDEND:
        income = private_income(state, turn.operator)
        return f"It earned {money(turn.earnings)}{f', including {money(income)} from its privates' if income else ''}."
    if reasons := certain_falls(state):
        return f"Its price will fall {'twice ' if reasons[1:] else ''}this turn, as it has {listed(reasons)}."
    return (state.asked == Asked.STOCK and must_sell(state)) or ""


def _as_verb_phrase(state: State, choice: Choice) -> str:
    """Word a choice to follow "You can"."""
    if choice.move.split()[0] != "pass" or state.asked == Asked.AUCTION:
        return choice.label[0].lower() + choice.label[1:]
    cost = cost_of(state, [Pass()]).brief if state.stage == Stage.OPERATING else ""
    return f"pass ({cost})" if cost else "pass"


def _options(state: State, choices: list[Choice], names: Names) -> str:
    if state.asked == Asked.DIVIDEND:
        return "".join(f"\n{label}: {dividend_preview(state, way, names)}" for way, label in PAYOUT_LABELS.items())
    phrases = (_as_verb_phrase(state, choice) for choice in choices)
    return f" {'It' if state.actor and state.stage == Stage.OPERATING else 'You'} can {listed(phrases, 'or')}."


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
    last = "this operating round" if state.stage == Stage.OPERATING else "the next operating round"
    broken = f", and has broken: {last} is the last" if state.bank_broken and state.stage != Stage.OVER else ""
    lines = [f"Phase {state.phase}. The bank has {money(state.bank)}{broken}."]
    if seat is not None:
        shares = [
            f"{company.shares.percent(held)}% of {symbol}{' (director)' if company.director == seat else ''}"
            for symbol, company in state.companies.items()
            if (held := company.shares.held[seat])
        ]
        holdings = listed([money(state.cash[seat]), *shares, *state.privates_of(seat)])
        certificates = counted(state.certificates(seat), "certificate")
        lines.append(f"You hold {holdings}: {certificates} of the {state.limits.certificates} allowed.")
    if state.queue:
        lines.append(f"Still to come in this round: {', '.join(state.queue)}.")
    return lines
