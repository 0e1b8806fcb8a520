"""The turn message's buttons: every kind of move with its figures, and shortcuts to the commonest moves."""

from dataclasses import replace

from games.capabilities import LONGEST_LABEL, NEXT_MOVE
from games.interface import Choice, Names
from games.rail.actions import Action, Buy, Pass, Pay
from games.rail.best_run import quick_best_run
from games.rail.costs import cost_of
from games.rail.legal import forced_action, side_actions
from games.rail.notation.offers import first_choices
from games.rail.notation.previews import share_preview
from games.rail.notation.skipping import company_steps
from games.rail.notation.spelling import CONFIRM, par_verb, spelt
from games.rail.rules import objection, perform
from games.rail.shares import SOURCES
from games.rail.state import Asked, Stage, State
from games.rail.steps.share_trading import share_price

SKIPPED = {
    Asked.TRACK: "track",
    Asked.STATION: "station",
    Asked.TRAINS: "trains",
    Asked.SHARES: "shares",
    Asked.PRIVATES: "privates",
}
"""What a label calls each step that a turn can go without."""


def turn_buttons(state: State, names: Names) -> list[Choice]:
    """List every kind of move that the awaited player has, so that none looks like the only one, and then shortcuts."""
    kinds = first_choices(state)
    moves = [choice.move for choice in kinds]
    shortcuts: list[Choice] = []
    if state.asked in (Asked.STOCK, Asked.WATERFALL) and "bid" in moves:
        shortcuts.append(Choice("bid min", f"{'Auction at' if state.asked == Asked.STOCK else 'Bid'} the minimum…"))
    if state.asked == Asked.STOCK:
        shortcuts += _any_new_company(state) if par_verb(state.title) in moves else []
        shortcuts += _more_shares(state)
    if state.asked in (Asked.TRACK, Asked.STATION, Asked.RUN) and state.turn.operator in state.companies:
        shortcuts += _routine_turn(state)
    if state.asked == Asked.RUN:
        kinds[0] = replace(kinds[0], detail=_revenue(state))
    return [*kinds, *shortcuts]


def _revenue(state: State) -> str:
    """Return what the best run earns, with a plus if a longer search might find more."""
    best = quick_best_run(state)
    return state.title.money(best.revenue) + ("" if best.proven else "+")


def _any_new_company(state: State) -> list[Choice]:
    """Offer to start the next company, if nothing but their names tells apart those that are left."""
    left = [spec for symbol, spec in state.title.companies.items() if symbol not in state.companies]
    if len(left) < 2 or any(spec.home or spec.station_costs != left[0].station_costs for spec in left):
        return []
    return [Choice(f"{par_verb(state.title)} {left[0].symbol}", f"Start {left[0].symbol}…")]


def _more_shares(state: State) -> list[Choice]:
    """Offer a share of each company that the player holds, largest holding first."""
    held = {symbol: one.shares.percent(one.shares.held[state.awaited]) for symbol, one in state.companies.items()}
    choices = []
    for symbol in sorted(filter(held.get, held), key=lambda symbol: -held[symbol]):
        ways = [Buy(symbol, source) for source in SOURCES if not objection(state, Buy(symbol, source))]
        if len(ways) == 1:
            choices.append(Choice(spelt(state, ways[0]), f"Buy {symbol}", share_preview(state, ways[0])))
        elif ways:
            prices = dict.fromkeys(state.title.money(share_price(state, symbol, way.source)) for way in ways)
            choices.append(Choice(f"buy {symbol}", f"Buy {symbol}…", " or ".join(prices)))
    return choices


def _routine_turn(state: State) -> list[Choice]:
    """Offer to run the best routes, pay in full and end the turn, if that is legal and the label can tell all of it."""
    if not (state.operating.trains and (best := quick_best_run(state)).revenue):
        return []
    after, actions, skipped = state.copy(), list[Action](), list[str]()
    earning: dict[str, Action] = {Asked.RUN: best.run, Asked.DIVIDEND: Pay("full")}
    powers = False
    while after.stage == Stage.OPERATING and after.turn.number == state.turn.number:
        action = earning.get(after.asked, Pass())
        if after.interruption or objection(after, action):
            return []
        if action == Pass() and not forced_action(after):
            skipped.append(SKIPPED[Asked(after.asked)])
        powers = powers or any(side_actions(after, after.awaited))
        perform(after, action)
        actions.append(action)
    cost = cost_of(state, actions)
    if not best.proven:  # more revenue could spare the price a fall, or open a step
        if cost.brief:
            return []
        steps = company_steps(state)
        skipped += [SKIPPED[Asked(step)] for step in steps[steps.index(Asked.DIVIDEND) :] if step in SKIPPED]
    label = f"Run {_revenue(state)}, pay, end" + (f" ({cost.brief})" if cost.brief else "")
    if skipped := list(dict.fromkeys([*skipped, SKIPPED[Asked.PRIVATES]] if powers else skipped)):
        label += f" · skips {', '.join(skipped)}"
    moves = ["run best", "pay full", *(["done"] if actions[-1] == Pass() or not best.proven else [])]
    line = NEXT_MOVE.join(f"{move} {CONFIRM}" if cost.brief else move for move in moves)
    return [Choice(line, label)] if len(label) <= LONGEST_LABEL else []
