"""Phrases that several of the tables use."""

from games.interface import Names
from games.rail.rules import task
from games.rail.state import Company, Stage, State

LONGEST_ALT_TEXT = 1023


def moment(state: State) -> str:
    return f"{'Game over' if state.stage == Stage.OVER else state.round_name}, phase {state.this_phase.name}"


def bank(state: State) -> str:
    return f"Bank {state.title.money(state.bank)}{' (broken)' if state.bank_broken else ''}"


def waiting(state: State, names: Names) -> list[str]:
    return [] if state.stage == Stage.OVER else [f"Waiting for {names[state.awaited]} to {task(state)}."]


def by_price(state: State) -> list[Company]:
    return [state.companies[symbol] for symbol in state.market.order]


def not_started(state: State) -> list[str]:
    return [symbol for symbol in state.title.companies if symbol not in state.companies]


def stations_left(state: State, company: Company) -> int:
    return len(state.title.companies[company.symbol].station_costs) - len(company.stations)


def described(*sentences: str) -> str:
    """As many of the sentences as Discord takes in a picture's description."""
    text = ""
    for sentence in filter(None, sentences):
        if len(text) + len(sentence) >= LONGEST_ALT_TEXT:
            break
        text += f" {sentence}"
    return text.strip()
