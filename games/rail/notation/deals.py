"""Telling apart the things that "buy" and "sell" can be for: a share, a train or a private.

A name can fit two of them. In 1889, TR is both a private and a company.
"""

from games.rail.actions import BuyPrivate, Sell
from games.rail.legal import legal_actions
from games.rail.notation import private_moves, stock_moves, train_moves
from games.rail.notation.forms import Form
from games.rail.notation.mover import Mover
from games.rail.notation.private_moves import BUY_PRIVATE, SELL_PRIVATE
from games.rail.notation.skipping import skip_to
from games.rail.state import Asked, Stage
from games.refusals import IllegalMove


def _is_for_a_private(mover: Mover, form: Form, other: Form, other_reading: tuple[str, str] | None) -> bool:
    """Whether the words are for a private's `form` and not the `other`. Asks if both readings are open.

    `other_reading` is a word that would settle it for the other form, with a label, or None if that is not open.
    """
    if not mover.known.private_sales or mover.words.at_end:
        return False
    doubt, others_doubt = mover.doubt(form), mover.doubt(other)
    named = mover.named(mover.known.privates)
    if doubt is None and others_doubt is None:
        return "private" in mover.words.rest or bool(named and not mover.named(mover.known.companies))
    if doubt is None or others_doubt is None:
        return others_doubt is None
    if not named:
        return doubt < others_doubt and not any(map(str.isdecimal, mover.words.rest[:1]))
    lowest = [one.price for one in legal_actions(mover.state) if isinstance(one, BuyPrivate) and one.private in named]
    if not lowest:
        return False
    if not (other_reading and mover.named(mover.known.companies)):
        return True
    if any(word.isdecimal() and len(word) == 1 and int(word) < min(lowest) for word in mover.words.rest):
        return False  # too low for a price, so it counts shares or names a train
    (word, label), company = other_reading, mover.named(mover.known.companies)[0]
    mover.keep(*mover.words.rest)
    choices = [mover.choice("private", f"The private {named[0]}"), mover.choice(word, f"{label} of {company}")]
    raise mover.ask(f"{company} is both a private and a company. Which do you mean?", choices)


def buy(mover: Mover) -> str:
    state = mover.state
    if state.asked == Asked.WATERFALL:
        return private_moves.buy_front(mover)
    if state.stage == Stage.STOCK:
        if _is_for_a_private(mover, BUY_PRIVATE, stock_moves.BUY, ("share", "A share")):
            return private_moves.buy_private(mover)
        return stock_moves.buy_share(mover)
    sellers = (
        state.companies.get(symbol) for symbol in mover.named(mover.known.companies) if symbol != state.turn.operator
    )
    has_train = state.asked != Asked.PRIVATES and any(seller and seller.trains for seller in sellers)
    if _is_for_a_private(mover, BUY_PRIVATE, train_moves.BUY_TRAIN, ("train", "A train") if has_train else None):
        return private_moves.buy_private(mover)
    if mover.words.at_end and state.asked == Asked.PRIVATES:
        return private_moves.buy_private(mover)
    skip_to(mover, Asked.TRAINS, "buy")
    return train_moves.buy_train(mover)


def sell(mover: Mover) -> str:
    state, named = mover.state, mover.named(mover.known.companies)
    shares = named and any(isinstance(one, Sell) and one.company in named for one in legal_actions(state))
    if _is_for_a_private(mover, SELL_PRIVATE, stock_moves.SELL, ("shares", "Shares") if shares else None):
        return private_moves.buy_private(mover, SELL_PRIVATE)
    if state.stage == Stage.OPERATING:
        if (company := state.companies.get(state.turn.operator)) and company.trains:
            raise IllegalMove(
                "Shares are sold in a stock round, or to pay for a train that a company must buy. "
                f"{company.symbol} has a train, so it is not forced to buy one{mover.cite('emergency')}."
            )
        skip_to(mover, Asked.TRAINS, "sell")
    return stock_moves.sell(mover)
