"""The hexes that privates have a claim on: as a home, by blocking them, or by a power to lay track there."""

from functools import cache
from typing import NamedTuple

from games.rail.abilities import BlocksHexes, LaysTiles
from games.rail.hexes import Hex
from games.rail.specs import Private
from games.rail.state import State
from games.rail.tiles import EMPTY
from games.rail.title import Title
from renderer.rail.powers import live_powers


class Claim(NamedTuple):
    """One private's possible claims on one hex."""

    private: str
    is_home: bool
    exits: tuple[int, ...]
    """Those that the first tile in a home must have."""
    blocks: bool
    lays: bool


def hexes_of(private: Private) -> list[Hex]:
    """List the hexes that a private's certificate names."""
    abilities = (one for one in private.abilities if isinstance(one, BlocksHexes | LaysTiles))
    return list(dict.fromkeys((*private.homes, *(hex for ability in abilities for hex in ability.hexes))))


@cache
def possible_claims(title: Title) -> dict[Hex, list[Claim]]:
    found: dict[Hex, list[Claim]] = {}
    for symbol, private in title.privates.items():
        blocking, laying = private.ability(BlocksHexes), private.ability(LaysTiles)
        for hex in hexes_of(private):
            blocks, lays = bool(blocking and hex in blocking.hexes), bool(laying and hex in laying.hexes)
            claim = Claim(symbol, hex in private.homes, tuple(private.homes.get(hex, ())), blocks, lays)
            found.setdefault(hex, []).append(claim)
    return found


def live_claims(state: State, hex: Hex) -> list[Claim]:
    """List the claims on a hex that still hold. An unsold private's block counts, since a player is about to buy it."""
    live = []
    for claim in possible_claims(state.title).get(hex, ()):
        if claim.private not in state.closed:
            kinds = {type(power) for power in live_powers(state, state.title.privates[claim.private])}
            blocks = claim.blocks and BlocksHexes in kinds
            lays = claim.lays and LaysTiles in kinds and hex not in state.tiles
            binds = state.tile_at(hex).colour == EMPTY and not isinstance(state.owners.get(claim.private), str)
            if claim.is_home or blocks or lays:
                live.append(Claim(claim.private, claim.is_home, claim.exits if binds else (), blocks, lays))
    return live


def is_kept(state: State, hex: Hex) -> bool:
    """Say whether a hex is empty, and a private keeps others from building there."""
    return (
        any(claim.is_home or claim.blocks for claim in live_claims(state, hex)) and state.tile_at(hex).colour == EMPTY
    )
