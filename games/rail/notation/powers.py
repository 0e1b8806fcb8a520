"""The privates' powers that are used by a move: who may use each, and "use CS" as a way to begin."""

from games.move_parser import Argument
from games.rail.abilities import ExchangesForShare, LaysTiles
from games.rail.actions import Exchange, PrivateLay
from games.rail.building import fitting
from games.rail.hexes import Hex
from games.rail.legal import legal_actions, side_actions
from games.rail.notation.mover import Mover
from games.rail.notation.slots import Name, names_in
from games.rail.state import Asked, State
from games.refusals import IllegalMove, Refusal
from games.text import listed

LEADS = ("my", "the", "private")
LINKS = ("power", "ability", "to", "lay", "build", "exchange", "place")


def controller(state: State, private: str) -> int | None:
    """Return the seat that decides how a private is used, or None if it is not in play."""
    if (offer := state.turn.tile_offer) and offer.private == private:
        return offer.seat
    owner = state.owners.get(private)
    return state.companies[owner].director if isinstance(owner, str) else owner


def must_control(mover: Mover, private: str) -> None:
    """Refuse the move unless its player may use this private."""
    seat = controller(mover.state, private)
    if seat is None:
        raise IllegalMove(f"{private} {'has closed' if private in mover.state.closed else 'has no owner'}.")
    if seat != mover.seat:
        if isinstance(owner := mover.state.owners.get(private), str) and not mover.state.turn.tile_offer:
            raise IllegalMove(f"{private} belongs to {owner}, so only {owner} can use it{mover.cite('privates')}.")
        raise IllegalMove(f"Only {mover.names[seat]} can use {private} now{mover.cite('privates')}.")


def power_lays(state: State, seat: int) -> list[PrivateLay]:
    """List the tiles that a seat could lay now by a private's power."""
    awaited = state.asked == Asked.PRIVATE_TRACK and seat == state.awaited
    return [one for one in (legal_actions(state) if awaited else side_actions(state, seat)) if type(one) is PrivateLay]


def why_no_lay(mover: Mover, private: str, hex: Hex = "") -> str:
    """Explain why a private cannot lay a tile, in this hex if one is given. Without a private, say which could."""
    state, board = mover.state, mover.state.title.board
    if not private:
        own = [one for one in mover.known.powers if controller(state, one) == mover.seat]
        legal = power_lays(state, mover.seat)
        if legal or not own:
            return _open_lays(state, legal)
        private = own[0]
    power = state.title.privates[private].ability(LaysTiles)
    assert power
    hex = hex or power.hexes[0]
    tiles = [tile for tile in fitting(state, hex) if tile.name in power.tiles]
    lay = PrivateLay(hex, tiles[0] if tiles else board.tile_set.tiles[power.tiles[0]], private)
    return mover.objection(lay) or f"{private} cannot lay a tile there now{mover.cite('privates')}."


def _open_lays(state: State, legal: list[PrivateLay]) -> str:
    hexes: dict[str, dict[str, None]] = {}
    for lay in legal:
        hexes.setdefault(lay.private, {})[state.title.board.hex_name(lay.hex)] = None
    ways = "; or ".join(f"with {private}, in {listed(names, 'or')}" for private, names in hexes.items())
    return f"You can lay a tile now only {ways}." if ways else "You have no private that lays tiles."


def with_verb(mover: Mover, words: list[str]) -> list[str]:
    """Rewrite "use CS …", "CS lay …" and "MH exchange" as the move that the private's power makes."""
    state, known = mover.state, mover.known
    used = words[:1] == ["use"]
    rest = words[used:]
    while used and rest and rest[0] in LEADS:
        rest = rest[1:]
    found = next(names_in(known.privates, rest, exactly=True), None)
    if not state.title.side_actions or not (used or (found and rest[found.length :][:1] in (["lay"], ["exchange"]))):
        return words
    if not found:
        if rest:
            raise known.privates.unknown(rest, ())
        raise _which_power(mover)
    assert isinstance(found.value, Name)
    private, rest = state.title.privates[mover.meaning(Argument("", known.privates), found.value)], rest[found.length :]
    has_power = private.ability(LaysTiles) or private.ability(ExchangesForShare)
    if not used and (not has_power or known.companies.match(found.value.typed, exactly=True)[1] == found.length):
        return words
    while rest and rest[0] in LINKS:
        rest = rest[1:]
    if (offer := state.turn.offer) and offer.private == private.symbol:
        return ["station", *rest]
    if private.ability(LaysTiles):
        return ["lay", "with", *found.value.typed, *rest]
    if private.ability(ExchangesForShare):
        return ["exchange", *found.value.typed, *rest]
    raise IllegalMove(f"{private.symbol} has no power that takes a move (rules topic: {private.symbol}).")


def _which_power(mover: Mover) -> Refusal:
    state = mover.state
    usable = [one.private for one in power_lays(state, mover.seat)]
    usable += [one.private for one in side_actions(state, mover.seat) if isinstance(one, Exchange)]
    if not usable:
        return IllegalMove(f"You have no private whose power you can use now{mover.cite('privates')}.")
    mover.keep("use")
    return mover.ask("Use which private?", [mover.choice(private, private) for private in dict.fromkeys(usable)])
