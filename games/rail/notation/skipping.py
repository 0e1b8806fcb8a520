"""Passing the optional steps of an operating turn, so that a move for a later step needs no "pass" before it."""

from games.rail import rules
from games.rail.actions import Issue, Pass, Redeem
from games.rail.legal import forced_action, legal_actions
from games.rail.notation.mover import Mover
from games.rail.notation.offers import dividend_words, first_choices
from games.rail.state import Asked, Stage, State
from games.refusals import Ambiguous, IllegalMove
from games.text import listed

OPTIONAL = (Asked.TRACK, Asked.STATION, Asked.TRAINS, Asked.SHARES, Asked.PRIVATES)


def company_steps(state: State) -> list[str]:
    """List the steps of a company's turn, in order."""
    return [step.name for step in state.title.rounds[Stage.OPERATING].steps]


def open_moves(state: State) -> list[str]:
    """List the verbs of the moves that the buttons offer."""
    moves = (choice.move for choice in first_choices(state))
    return list(dict.fromkeys(move if move == "trade in" else move.split()[0] for move in moves))


def must_first(state: State) -> IllegalMove:
    """Return the refusal for a move that would skip a decision which cannot be skipped."""
    due = {Asked.RUN: ["run best"], Asked.DIVIDEND: dividend_words(state)}
    ways = listed((f'"{word}"' for word in due.get(state.asked) or open_moves(state)), "or")
    task = "answer the offer" if state.asked == Asked.CONSENT else rules.task(state)
    return IllegalMove(f"First {task}, with {ways}.")


def skip_step(mover: Mover) -> None:
    """Pass the step that play is waiting at, or refuse if it needs a decision."""
    state = mover.state
    if state.asked in (*OPTIONAL, Asked.STOCK):
        mover.do(Pass())
    elif state.asked == Asked.RUN and (forced := forced_action(state)):
        mover.do(forced)
    else:
        raise must_first(state)


def _require_ahead(mover: Mover, step: Asked, word: str) -> None:
    """Refuse a move whose verb is `word`, unless its step is the present one or a later one of this turn."""
    state, turn, order = mover.state, mover.state.turn, company_steps(mover.state)
    if state.asked == step:
        return
    if state.stage != Stage.OPERATING or state.interruption or mover.seat != state.awaited:
        raise must_first(state)
    if step not in order:
        raise IllegalMove(f'A turn in {state.title.name} has no step for "{word}".')
    if turn.operator not in state.companies:
        raise IllegalMove(f'{turn.operator} is a private, and can only "lay" track or "pass".')
    if order.index(step) < order.index(turn.step):
        if (step == Asked.RUN and not state.operating.trains) or (
            step in (Asked.RUN, Asked.DIVIDEND) and not turn.earnings
        ):
            raise IllegalMove(f'{_why_skipped(state, state, step, word)} Leave out "{word}".')
        task, rule = state.title.steps[step].task, mover.cite("operating")
        past = f"{turn.operator} is past the step to {task}"
        raise IllegalMove(f"{past}. Its next step is to {state.step.task}{rule}.")


def skip_through(mover: Mover, step: Asked) -> None:
    """Pass every step up to and including this one, whether or not play would have waited at it."""
    state, turn, order = mover.state, mover.state.turn, company_steps(mover.state)
    if state.asked in order and step in order[: order.index(state.asked)]:
        task = state.title.steps[step].task
        raise IllegalMove(f"{turn.operator} is past the step to {task}, so there is nothing to skip. Leave that out.")
    _require_ahead(mover, step, step)
    while state.turn is turn and state.stage == Stage.OPERATING and order.index(turn.step) <= order.index(step):
        skip_step(mover)


def skip_to(mover: Mover, step: Asked, word: str) -> None:
    """Pass every step before this one, for a move whose verb is `word`."""
    state, turn, order = mover.state, mover.state.turn, company_steps(mover.state)
    _require_ahead(mover, step, word)
    while state.asked != step:
        if word == "issue" and state.asked == Asked.TRAINS and Issue in map(type, legal_actions(state)):
            # Skipping the train step by mistake would cost the company a space on the market.
            raise Ambiguous(
                f'{turn.operator} has no train. To issue shares for one, say "emergency". To go without, say '
                '"pass trains" and then "issue".'
            )
        before = state.copy()
        skip_step(mover)
        if state.turn is not turn or order.index(turn.step) > order.index(step):
            raise IllegalMove(_why_skipped(before, state, step, word))


def _why_skipped(before: State, after: State, step: Asked, word: str) -> str:
    symbol, money, cite = before.turn.operator, before.title.money, before.title.cite
    if not (company := after.companies.get(symbol)):
        return f"{symbol} would close before that, as its price falls off the market{cite('market')}."
    company = before.operating if step != Asked.TRAINS else company
    match step:
        case Asked.SHARES:
            action = Redeem(1) if word == "redeem" else Issue(1)
            objection = before.title.steps[step].rules[type(action)].objection(before, action)
            return objection or f"{symbol} cannot issue or redeem this turn{cite('issuing')}."
        case Asked.STATION if len(company.stations) == len(before.title.companies[symbol].station_costs):
            return f"{symbol} has placed all {len(company.stations)} of its stations{cite('stations')}."
        case Asked.STATION:
            cost = money(before.title.companies[symbol].station_costs[len(company.stations)])
            needs = f"Its next costs {cost}, and needs a vacant space that it reaches"
            return f"{symbol} has {money(company.cash)}, and can place no station this turn. {needs}{cite('stations')}."
        case Asked.RUN if not company.trains:
            return f"{symbol} has no train to run."
        case Asked.RUN:
            return f"{symbol} has no route to run, or has run already."
        case Asked.DIVIDEND:
            return f"{symbol} has no earnings to pay or withhold."
        case Asked.PRIVATES:
            return f"{symbol} can buy no private, so it has no step for that."
    if len(company.trains) >= after.train_limit(company):
        return f"{symbol} is at its limit of {len(company.trains)} trains{cite('trains')}."
    return f"{symbol} has {money(company.cash)}, which buys no train, so it has no train step{cite('trains')}."
