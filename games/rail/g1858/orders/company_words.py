"""Reading the orders for a player's privates and companies: no track, run and pay, and exchanges."""

from games.rail.g1858.actions import Payout
from games.rail.g1858.companies import PRIVATES
from games.rail.g1858.notation.words import COMPANY_WORDS, PRIVATE_WORDS
from games.rail.g1858.operating_round import players_privates
from games.rail.g1858.orders.consenting import Consenting
from games.rail.g1858.orders.giver import Giver
from games.rail.g1858.orders.operating import NoTrack, Running, best_revenue, last_revenue
from games.reader import Blank
from games.refusals import Ambiguous, IllegalMove

PAYOUT_WORDS: dict[Payout, tuple[str, ...]] = {
    "withhold": ("withhold", "withholds", "hold", "keep"),
    "half": ("half", "split"),
    "full": ("full", "payout"),
}
PAYOUT_LABELS = {"full": "Pay in full", "half": "Pay half", "withhold": "Withhold"}


def no_track(giver: Giver) -> NoTrack:
    state, words = giver.state, giver.words
    own = [private for private in state.privates_of(giver.seat) if PRIVATES[private].homes]
    every = words.drop("all", "every", "any")
    words.drop("more", "mine", "does", "do", "turn", "turns")

    def objection(private: str) -> str | None:
        if private in own:
            return None
        return f"You do not own {private}." if PRIVATES[private].homes else f"{private} never lays track."

    if companies := words.look(COMPANY_WORDS, exactly=True)[0] if not words.sees(PRIVATE_WORDS) else None:
        raise IllegalMove(f'That order is for privates. For a company, say "{companies[0]} run and pay".')
    if not own:
        raise IllegalMove("You own no private that lays track.")
    if words.at_end and (every or len(own) == 1 or not giver.for_menu):
        return NoTrack(own, state.phase)
    if words.at_end:
        each = [giver.choice(private, private, PRIVATES[private].name) for private in own]
        raise giver.ask("Which private lays no track?", [giver.choice("all", "All of mine"), *each])
    named = [giver.pick(blank := Blank("Which private?", PRIVATE_WORDS, objection))]
    while not words.at_end:
        named.append(giver.pick(blank))
    return NoTrack([private for private in own if private in named], state.phase)


def running(giver: Giver) -> Running:
    state, words = giver.state, giver.words
    payouts = [payout for payout, spellings in PAYOUT_WORDS.items() if words.drop(*spellings)]
    if len(payouts) > 1:
        raise Ambiguous('Say one of "pay", "pay half" and "withhold".')
    if words.drop("pay", "pays") and not giver.for_menu:
        payouts.append("full")
    asked, whole = words.drop("only", "ask"), words.drop("whole", "else", "done", "pass", "skip")
    words.drop("best", "trains", "dividend", "dividends", "out", "then", "but", "about", "every", "turn", "do")

    def objection(symbol: str) -> str | None:
        return None if state.companies[symbol].trains else f"{symbol} has no train to run."

    symbol = giver.own_company("For which company?", objection, "You direct no company that has a train.")
    if not payouts:
        words.said += ["only"] * asked
        raise giver.ask("And its earnings?", [giver.choice(*way) for way in PAYOUT_LABELS.items()])
    words.said.append(payouts[0])
    words.finish()
    if giver.for_menu and not (asked or whole):
        choices = [
            giver.choice("whole turn", "Skip it", "no track, station, train or shares"),
            giver.choice("only", "Ask me", "play still waits for you"),
        ]
        raise giver.ask("And the rest of its turn?", choices)
    cash = state.companies[symbol].cash
    return Running(symbol, payouts[0], not asked, state.phase, best_revenue(state, symbol), cash, last_revenue(state, symbol))


def consenting(allowed: bool, giver: Giver) -> Consenting:
    state, words = giver.state, giver.words
    words.drop("exchange", "exchanges", "swaps", "into", "all", "any", "every", "do", "allow", "accept")
    if state.privates_gone and not players_privates(state):
        raise IllegalMove("The privates have closed, so there will be no more exchanges.")
    symbol = giver.own_company("Exchanges into which company?", lambda _: None, "You direct no company.")
    words.finish()
    return Consenting(symbol, allowed, state.phase)
