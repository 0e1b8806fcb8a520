"""Laying a tile by a private's power, which needs no connection."""

from collections.abc import Iterator

from games.rail.abilities import LaysTiles, When
from games.rail.actions import Pass, PrivateLay
from games.rail.building import directions, fitting, too_early, treasury_lacks, unavailable, why_not_fit
from games.rail.hexes import Hex
from games.rail.map_state import cities
from games.rail.rounds import Decider, Rule, Step
from games.rail.state import Asked, Stage, State, StationOffer, TileOffer
from games.rail.steps.passing import passing
from games.rail.steps.stations import has_spare_station
from games.rail.steps.track import build
from games.text import listed


def _wrong_moment(state: State, private: str, power: LaysTiles) -> str | None:
    """Say why a private's tile cannot be laid now, in words that follow the private's name."""
    turn, owner = state.turn, state.owners.get(private)
    if turn.tile_offer:
        return None if turn.tile_offer.private == private else f"must wait for {turn.tile_offer.private}'s tile"
    if owner is None:
        return "has closed" if private in state.closed else "has no owner yet"
    if private in state.used_powers:
        return "has used or lost its power"
    if power.when == When.ON_SALE:
        return "lays its tile only at the moment when a company buys it"
    if power.when == When.BETWEEN_TURNS:
        return _not_between_turns(state, owner)
    if isinstance(owner, int):
        return "can lay a tile only once a company has bought it"
    if state.stage != Stage.OPERATING or owner != turn.operator:
        return f"can lay a tile only in {owner}'s turn"
    if power.when == When.TRACK_STEP and state.asked != Asked.TRACK:
        return f"can lay a tile only in {owner}'s track step"
    return f"lays its tile instead of {owner}'s own, which has been laid" if power.with_station and turn.laid else None


def _not_between_turns(state: State, owner: int | str) -> str | None:
    turn = state.turn
    if not isinstance(owner, int):
        return "can lay its tile only while a player owns it"
    if turn.powers_declined:
        return "cannot lay its tile until the next turn, because another private's tile was declined in this one"
    own_track_step = state.asked == Asked.TRACK and turn.seat == owner
    if state.stage == Stage.STOCK or (state.stage == Stage.OPERATING and (own_track_step or not turn.acted)):
        return None
    moments = "in a stock round, before a company's first action, or in the track step of its owner's company"
    return f"can lay its tile only {moments}"


def _hexes(state: State, power: LaysTiles) -> list[Hex]:
    """List the hexes that a power is for. Of a joined pair, one that has its tile is done with."""
    return [hex for hex in power.hexes if not (power.joined and hex in state.tiles)]


def _unjoined(state: State, lay: PrivateLay, power: LaysTiles) -> str | None:
    board = state.title.board
    towards = {edge for edge, other in enumerate(board.beyond[lay.hex]) if other in power.hexes}
    if power.joined and (missing := towards - lay.tile.exits):
        way = f"the one in {board.hex_name(lay.hex)} must run {directions(board, missing)}"
        return f"{lay.private}'s tiles must join each other, so {way}{state.title.cite('privates')}."
    return None


def _objection(state: State, lay: PrivateLay) -> str | None:
    private, title, rule = lay.private, state.title, state.title.cite("privates")
    if not (power := title.privates[private].ability(LaysTiles)):
        return f"{private} has no power to lay a tile{rule}."
    if why := _wrong_moment(state, private, power):
        return f"{private} {why}{rule}."
    if lay.hex not in (hexes := _hexes(state, power)):
        return f"{private} can lay a tile only in {listed(map(title.board.hex_name, hexes), 'or')}{rule}."
    if lay.tile.name not in power.tiles:
        return f"{private} can lay only tile {listed(power.tiles, 'or')}{rule}."
    return (
        why_not_fit(state, lay.hex, lay.tile)
        or too_early(state, lay.hex)
        or unavailable(state, lay.tile)
        or _unjoined(state, lay, power)
        or treasury_lacks(state, lay)
    )


def _lays(state: State) -> Iterator[PrivateLay]:
    for private, _, power in state.powers(LaysTiles):
        for hex in () if _wrong_moment(state, private, power) else power.hexes:
            yield from (PrivateLay(hex, tile, private) for tile in fitting(state, hex) if tile.name in power.tiles)


def _seat(state: State, lay: PrivateLay) -> int:
    if offer := state.turn.tile_offer:
        return offer.seat
    owner = state.owners[lay.private]
    return owner if isinstance(owner, int) else state.turn.seat


def _lay_tile(state: State, lay: PrivateLay) -> None:
    turn, private, seat = state.turn, lay.private, _seat(state, lay)
    power = state.title.privates[private].ability(LaysTiles)
    assert power
    owner = state.owners[private]
    is_companys = isinstance(owner, str) and state.companies[owner].director == seat  # and not its seller's
    build(state, lay, str(owner) if is_companys else "", seat, private=private)
    if power.when != When.BETWEEN_TURNS:
        turn.acted = True
    if power.joined and _hexes(state, power):
        turn.tile_offer = TileOffer(private, seat, optional=False)
        return
    turn.tile_offer = None
    state.used_powers += (private,)
    if power.with_station:
        turn.laid += (lay.hex,)
        if has_spare_station(state, state.operating):
            places = tuple(place for place in cities(state) if place[0] == lay.hex)
            turn.offer = StationOffer(turn.operator, private, places, optional=True)


def _offer(state: State) -> TileOffer:
    assert state.turn.tile_offer
    return state.turn.tile_offer


def _must_lay(state: State, _: Pass) -> str | None:
    offer, rule = _offer(state), state.title.cite("privates")
    return None if offer.optional else f"{offer.private} has laid its first tile, so it must lay its second{rule}."


def _decline(state: State, _: Pass) -> None:
    offer = _offer(state)
    state.tell("skip", by=offer.private, seat=offer.seat, step=Asked.PRIVATE_TRACK.value, laid=0)
    state.used_powers += (offer.private,)
    state.turn.tile_offer, state.turn.powers_declined = None, True


PRIVATE_LAY = Rule(_lay_tile, _objection, _lays, seat=_seat)
PRIVATE_TRACK = Step(
    Asked.PRIVATE_TRACK,
    "lay a tile",
    {PrivateLay: PRIVATE_LAY, Pass: passing(_decline, _must_lay)},
    waits=lambda state: state.turn.tile_offer is not None,
    decider=lambda state: Decider(_offer(state).private, _offer(state).seat),
)
"""The wait for a private's tile that must come at once. At other times, `PRIVATE_LAY` is a side action."""
