"""A legal move or order with one word added or changed is refused, or does what its words now say.

The oracle shares no code with the grammar. It rewrites the few phrases that have a meaning into standard words, and
then every word that remains must be in the standard spelling of what was done.
"""

import re
from collections import Counter
from random import Random

from games.rail.hexes import FLAT
from games.rail.legal import legal_actions
from games.rail.notation.spelling import spelt
from games.rail.random_player import random_action
from games.rail.state import Asked
from games.refusals import Refusal
from tests.games.rail.g1858.test_notation import stock_round
from tests.games.rail.g1858.test_orders import with_everything
from tests.games.rail.g1858.test_playouts import sample_of_positions
from tests.support.mutations import mutations
from tests.support.rail import GAME, Table

NAMES = ("A", "N", "W", "RP", "MZA", "M&A", "P&L", "L&C", "G8", "H11", "H13", "2H", "4H", "pool", "treasury", "half")
COMPANY, PRIVATE, HEX = r"(?:a|avt|mza|n|rp|tbf|w|zpb)\b(?!&)", r"\w+&\w+", r"[a-p]\d+\b"
TRAIN, EXIT = r"\d[hmed]\d*\b", r"(?:[ns][ew]?|[a-p]\d+)\b"

# A verb, the prepositions that change nothing in it, and what they must come before.
HARMLESS = [
    ("bid", "for|on", PRIVATE),
    ("bid", "at|for", r"\d"),
    ("buy|sell", "of|in", COMPANY),
    ("buy|exchange", "from", "pool|treasury|bank"),
    (f"buy(?=.*{TRAIN})", "from", COMPANY),
    (f"buy(?=.*{TRAIN})", "for|at", r"\d"),
    ("exchange", "for|with|to", COMPANY),
    ("exchange", "for", PRIVATE),
    ("start", "with|from", PRIVATE),
    ("start", "at|for", r"\d"),
    ("start|station|lay", "in|on|at", HEX),
    ("lay", "with|to", r"x?\d+\b|r\d"),
    ("lay", "to|from", EXIT),
    ("run", "from|to|via|>", HEX),
    ("run", r"with|\+", TRAIN),
    ("pay", "in", "full"),
]


def in_standard_words(state, text, done):
    """What a move says, without the words that only repeat what the position makes true."""
    text = re.sub(r"\btwo\b", "2", text.lower())
    if actor := state.actor.lower():
        text = re.sub(rf"^{actor} ", "", text)
    verb, words = text.split()[0], done.split()
    for verbs, prepositions, before in HARMLESS:
        if re.match(verbs, text):
            text = re.sub(rf" (?:{prepositions})(?= (?:{before}))", "", text)
    if actor and actor not in words:
        text = re.sub(rf" {actor}\b(?!&)", "", text)
    if verb == "sell":
        shares = state.companies[words[1].upper()].shares
        text = re.sub(r"(\d+) ?%", lambda found: f"{int(found[1]) * shares.size / 100:g}", text)
        text = re.sub(r"to (\d+)", lambda found: str(shares.held[state.awaited] - int(found[1])), text)
        text = text.removesuffix(" pool") if " to pool" in text else text
    elif verb == "bid" and state.turn.auction:
        text = re.sub(r"(?:by |\+ ?)(\d+)", lambda found: str(state.turn.auction.bid + int(found[1])), text)
    elif verb == "pass" and state.turn.auction:
        text = text.removesuffix(f" {state.turn.auction.private.lower()}")
    elif verb == "buy":
        text = text.replace(" 1 ", " ").removesuffix(" 1") if "1" not in words else text
        text = re.sub(f"^buy a (?={COMPANY}|{TRAIN})", "buy ", text)
        if words[1].upper() in state.companies:
            text = re.sub(rf" (at |for )?{state.price(words[1].upper())}\b", "", text)
    elif verb == "station" and words[1:] == ["h11"]:  # Madrid's cities have become one
        text = re.sub(r" [nw]\b", "", text)
    elif verb == "lay":
        text = re.sub(r"\b([ns]) ([ew])\b", r"\1\2", text)  # these hexes have no side to the east or west
        for direction, beside in zip(FLAT.compass, FLAT.neighbours(words[1].upper()), strict=True):
            text = re.sub(rf"\b{beside.lower()}\b", direction, text)
    elif verb in ("pay", "withhold"):
        text = text.replace("pay nothing", "withhold").replace("pay 50%", "pay half").replace("withhold half", "half")
        text = re.sub(rf" {state.turn.earnings}\b", "", text).replace("half pay", "half")
    elif verb in ("discard", "scrap"):
        text = re.sub(f" (a|1)(?= {TRAIN})", "", text)
    elif verb == "cash":
        text = text.removesuffix(" in")
    elif verb == "run":
        text = re.sub(r"run (nothing|no)\b", "run none", text)
    return text.split()


def unaccounted(state, text, after):
    """The words of a move that what was done does not bear out."""
    done = after.spelling.lower()
    said, words = in_standard_words(state, text, done), done.split()
    if words[0] == "lay":  # it is spelt by its exits or by its rotation, and either may be typed
        tile = after.state.tiles[words[1].upper()]
        return set(said) - {*words, f"r{tile.rotation}", *(FLAT.compass[edge] for edge in tile.exits)}
    if words[0] == "run":
        remaining = iter(words)
        return [
            word for word, before in zip(said, [None, *said], strict=False) if word != before and word not in remaining
        ]
    return set(said) - set(words) if words[0] == "station" else list(Counter(said) - Counter(words))


def some_moves(state, source):
    """In a stock turn, one of each kind as well."""
    actions = [random_action(state, source) for _ in range(4)]
    if state.asked == Asked.STOCK:
        actions += {type(action): action for action in legal_actions(state)}.values()
    return dict.fromkeys(spelt(state, action) for action in actions)


def test_a_changed_move_is_refused_or_does_what_it_says(full):
    source, played, verbs, wrong = Random(0), 0, set(), []
    for seed in range(2 if full else 1):
        for state in (*sample_of_positions(seed + 1, 4), stock_round().state, stock_round(5).state):
            table = Table(state)
            for move in some_moves(state, source):
                verbs.add(move.split()[0])
                for mutation in mutations(move, NAMES, source, 100 if full else 50):
                    if len(GAME.split_moves(state, mutation.text, table.names)) > 1:
                        continue
                    try:
                        after = table.after(mutation.text)
                    except Refusal:
                        continue
                    played += 1
                    if extra := unaccounted(state, mutation.text, after):
                        wrong.append((mutation.text, after.spelling, extra))
    assert not wrong, str(wrong)
    assert played > 50
    assert verbs >= {"bid", "buy", "sell", "start", "exchange", "lay", "station", "run", "pay", "issue", "pass"}


ORDERS = (
    *("pass", "pass except auctions", "pass until someone sells", "bid M&A up to 120", "L&C max 150"),
    *("stay out of M&A", "stay out of all auctions", "buy N up to 2", "buy N up to 2 from the pool then pass"),
    *("P&L lays no track", "no track", "MZA run and pay half", "MZA run and withhold", "allow exchanges into MZA"),
    "refuse exchanges",
)
HARMLESS_IN_ORDERS = [
    ("bid|max", "for|on|in", PRIVATE),
    ("stay out", "for|on|in|from", f"{PRIVATE}|all"),
    ("except", "for|in", "auctions"),
    ("buy", "of|in", COMPANY),
    ("max", "of|to|with", r"\d|max"),
    ("track|run|exchanges", "for|with|on", f"{PRIVATE}|{COMPANY}"),
    ("exchanges", "to", "exchanges"),
    ("pass", "on|of|in|for|from", PRIVATE),
]
OTHER_WORDS = {
    "^pass (in|on|for|from|of) auctions$": "stay out of all auctions",
    "^pass no auctions$": "pass",
    " or pass$": " then pass",
    "pay nothing$": "withhold",
    "^(don't|never) allow|^allow no": "refuse",
    "^(don't|never) refuse": "allow",
}


def borne_out(text, terms):
    """Whether the order that was given has everything that its text names, and the text has no other word."""
    text = re.sub(r"\btwo\b", "2", text.lower())
    for phrase, meaning in OTHER_WORDS.items():
        text = re.sub(phrase, meaning, text)
    for kinds, prepositions, before in HARMLESS_IN_ORDERS:
        if re.search(kinds, text):
            text = re.sub(rf"\b(?:{prepositions}) (?={before})", "", text)
    names = [terms.get(key) for key in ("company", "private", "source", "payout", "shares", "limit")]
    if terms["kind"] == "buy in order":
        names, terms = [*terms["companies"], *terms["shares"], *terms["sources"]], terms | {"kind": "buy"}
    true = {str(name).lower() for name in (*names, *terms.get("privates", ()))}
    phrases = {
        "pass": ["pass", *["except auctions"] * (not terms.get("leaves_auctions"))]
        + ["(until|unless) someone sells"] * terms.get("any_sale", False),
        "bid": ["bid", "(up )?to|until", "max"] if terms.get("limit") else ["stay out( of)?", "pass"],
        "no auctions": ["stay out( of)?( all)?( auctions)?"],
        "buy": ["buy( a(?= ))?", "(up )?to|until", "from( the)?", *["then pass"] * terms.get("then_pass", False)],
        "no track": ["(lays )?no track", "pass"],
        "run": ["(run )?and", *["pay"] * (terms.get("payout") != "withhold")],
        "exchanges": ["allow" if terms.get("allowed") else "refuse", "exchanges( into)?"],
    }[terms["kind"]]
    return set(re.sub(rf"\b(?:{'|'.join(phrases)})\b", " ", text).split()) <= true


def test_a_changed_order_is_refused_or_says_what_it_does(full):
    source, table, given, wrong = Random(0), with_everything(), 0, []
    for order in ORDERS:
        assert borne_out(order, table.read(0, order).terms), order
        for mutation in mutations(order, NAMES, source, 2000 if full else 150):
            try:
                terms = table.read(0, mutation.text).terms
            except Refusal:
                continue
            given += 1
            if not borne_out(mutation.text, terms):
                wrong.append((mutation.text, terms["kind"]))
    assert not wrong, str(wrong)
    assert given > 25
