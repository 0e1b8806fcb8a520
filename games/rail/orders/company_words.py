"""Reading the orders for a player's privates and companies: no track, run and pay, and exchanges."""

from games.move_parser import Argument
from games.rail.actions import PAYOUTS
from games.rail.notation.offers import PAYOUT_LABELS
from games.rail.operating_round import players_privates
from games.rail.orders.consenting import Consenting, RefusingOffers
from games.rail.orders.operating import NoTrack, Running, best_revenue, last_revenue
from games.rail.orders.parser import Giver, order_form
from games.rail.orders.phrases import ALLOWING, REFUSING
from games.refusals import Ambiguous, IllegalMove
from games.text import listed

PAYOUT_WORDS = {"full": "pay", "half": "pay half", "withhold": "withhold"}
EVERY_TURN = "(every|each) (turn|time|round)"
MY_COMPANY = "(<company> | my company)"
NO_TRACK = order_form(
    f"""[lay|lays] (skip|pass|passes) [track|tile|tiles], {EVERY_TURN},
    [for|with|on] (all [[of] my] [privates] :all | (my privates | every private | mine) :all
      | <private> ([and] <private>)* | <company> | a private)""",
    "{private} lays no track",
)
PAYOUT = """((pay|pays) [out] (:pay | [in] (full|all) :full | half :half | withhold :withhold) | [in] full :full
    | payout :full | (half [pay] | split) :half | (withhold|withholds|hold|keep) :withhold)
    [[the] (dividend|dividends|earnings)]"""
RUN = order_form(
    f"""(run|runs|autorun) [best] [trains], [for|with] {MY_COMPANY}, best, {EVERY_TURN},
    [and|then|and then] {PAYOUT} [(or|and) :second {PAYOUT}],
    (only | [but|and|then] ask [me] [about the rest]) :ask
      | ([the|its] whole turn | [and|then] ([do] else | done | (pass|skip) [the rest])) :whole""",
    "{company} run and pay",
)
CONSENT = order_form(
    f"""{" | ".join((*ALLOWING, *REFUSING))}, [to] [all|any|every] (exchange|exchanges|swaps) | all,
    [into|for|with] {MY_COMPANY}""",
    "allow exchanges into {company}",
)
REFUSE_OFFERS = order_form(f"{' | '.join(REFUSING)}, [all|any|every] (offer|offers) | all", "refuse offers")


def no_track(giver: Giver) -> NoTrack:
    state = giver.state
    own = [private for private in state.privates_of(giver.seat) if state.title.privates[private].homes]

    def objection(private: str) -> str | None:
        if private in own:
            return None
        return f"You do not own {private}." if state.title.privates[private].homes else f"{private} never lays track."

    which = Argument("Which private?", giver.known.privates, objection)
    said = giver.read(NO_TRACK, which)
    if "company" in said:
        raise IllegalMove(f'That order is for privates. For a company, say "{said["company"]} run and pay".')
    if not own:
        raise IllegalMove("You own no private that lays track.")
    if named := [giver.pick(which, name) for name in said.every("private")]:
        return NoTrack([private for private in own if private in named], state.phase)
    if "all" in said or len(own) == 1 or not giver.for_menu:
        return NoTrack(own, state.phase)
    each = [giver.choice(private, private, state.title.privates[private].name) for private in own]
    raise giver.ask("Which private lays no track?", [giver.choice("all", "All of mine"), *each])


def running(giver: Giver) -> Running:
    state, said = giver.state, giver.read(RUN)
    payouts = [payout for payout in PAYOUTS if payout in said]
    allowed = state.title.dividends.payouts
    ways = listed(f'"{PAYOUT_WORDS[payout]}"' for payout in allowed)
    if len(payouts) > 1 or "second" in said or ("pay" in said and "withhold" in said):
        raise Ambiguous(f"Say one of {ways}.")
    if payouts and payouts[0] not in allowed:
        raise IllegalMove(f"That is not a way to pay in this game{state.title.cite('dividends')}. Say one of {ways}.")
    if "pay" in said and not giver.for_menu:
        payouts.append("full")
    asked, whole = "ask" in said, "whole" in said

    def objection(symbol: str) -> str | None:
        return None if state.companies[symbol].trains else f"{symbol} has no train to run."

    symbol = giver.own_company(said["company"], "For which company?", objection, "No company of yours has a train.")
    if not payouts:
        giver.keep("only" if asked else "")
        details = {"withhold": "its price falls each turn"}
        choices = [giver.choice(way, PAYOUT_LABELS[way], details.get(way, "")) for way in allowed]
        raise giver.ask("What should it do with its earnings?", choices)
    giver.keep(payouts[0])
    if giver.for_menu and not (asked or whole):
        choices = [
            giver.choice("whole turn", "Skip it", "it builds and buys nothing"),
            giver.choice("only", "Ask me", "play still waits for you"),
        ]
        raise giver.ask("And the rest of its turn?", choices)
    cash = state.companies[symbol].cash
    return Running(
        symbol, payouts[0], not asked, state.phase, best_revenue(state, symbol), cash, last_revenue(state, symbol)
    )


def consenting(allowed: bool, giver: Giver) -> Consenting:
    state, said = giver.state, giver.read(CONSENT)
    if state.privates_gone and not players_privates(state):
        raise IllegalMove("The privates have closed, so there will be no more exchanges.")
    symbol = giver.own_company(
        said["company"], "Exchanges into which company?", lambda _: None, "You direct no company."
    )
    return Consenting(symbol, allowed, state.phase)


def refusing_offers(giver: Giver) -> RefusingOffers:
    giver.read(REFUSE_OFFERS)
    return RefusingOffers()
