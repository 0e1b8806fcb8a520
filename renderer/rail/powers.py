"""A private's powers, in a sentence each."""

from typing import assert_never

from games.rail.abilities import (
    Ability,
    BlocksHexes,
    CannotBeSold,
    ClosesOnTrain,
    ComesWithShare,
    ExchangesForShare,
    LaysTiles,
    StaysOpen,
    TerrainDiscount,
    When,
)
from games.rail.specs import Private
from games.rail.state import State
from games.rail.title import Title
from games.text import listed

WHO_LAYS = {
    When.TRACK_STEP: "Its company may lay",
    When.ANY_STEP: "At any point of its turn, its company may lay",
    When.ON_SALE: "On selling it to a company, the seller may lay",
    When.BETWEEN_TURNS: "A player who owns it may lay",
}


def _lays(title: Title, power: LaysTiles) -> str:
    who = WHO_LAYS[power.when]
    if power.joined:
        return f"{who} extra tiles that join {listed(power.hexes)}."
    where = listed(power.hexes, "or")
    if power.with_station:
        return f"{who} its turn's tile in {where}, unconnected, with a free station."
    if all(title.board.hexes[hex].port for hex in power.hexes):
        return f"{who} the port in {where}, even out of turn."
    return f"{who} an extra {title.board.tile_set.tiles[power.tiles[0]].colour} tile in {where}."


def _sentence(title: Title, ability: Ability) -> str:
    match ability:
        case BlocksHexes(hexes):
            return f"Blocks {listed(hexes)} while a player owns it."
        case LaysTiles():
            return _lays(title, ability)
        case TerrainDiscount(terrain, amount):
            return f"Its company pays {title.money(amount)} less in hexes whose only terrain is {terrain}."
        case ExchangesForShare(company, sources):
            piles = listed(map(title.pile, sources), "or")
            return f"A player may close it for a share of {company} from the {piles}, even out of turn."
        case ComesWithShare(company, presidency):
            if presidency:
                return f"Comes with {company}'s {title.words.director}'s certificate; the buyer sets par."
            return f"Comes with a share of {company}."
        case ClosesOnTrain(company):
            return f"Closes when {company} buys a train."
        case CannotBeSold():
            return "Cannot be sold."
        case StaysOpen():
            return "Stays open if a player owns it when the others close."
    assert_never(ability)


def _has_lapsed(state: State, private: str, ability: Ability) -> bool:
    owner = state.owners.get(private)
    if isinstance(ability, LaysTiles):
        is_a_players = ability.when in (When.BETWEEN_TURNS, When.ON_SALE)
        lost = is_a_players and isinstance(owner, str) and not state.turn.tile_offer
        return lost or private in state.used_powers
    if isinstance(ability, BlocksHexes | ExchangesForShare | StaysOpen):
        return isinstance(owner, str)
    return isinstance(ability, ComesWithShare) and owner is not None


def live_powers(state: State, private: Private) -> list[Ability]:
    """List a private's powers, less those that have been used, or lost by its sale to a company."""
    return [ability for ability in private.abilities if not _has_lapsed(state, private.symbol, ability)]


def power_sentences(state: State, private: Private) -> list[str]:
    """Describe what a private can still do, and any change to come in its income."""
    title = state.title
    changes = (
        phase for phase in title.phases if phase > state.phase and private.income(phase) != private.income(phase - 1)
    )
    later = ((title.phases[phase].name, private.income(phase)) for phase in changes)
    return [
        *(_sentence(title, ability) for ability in live_powers(state, private)),
        *(f"From phase {phase} it pays {title.money(income)}." for phase, income in later),
    ]
