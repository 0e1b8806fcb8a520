"""Answering an offer for a train or a private with another price."""

from bisect import bisect_left

from games.rail.actions import Answer, BuyTrain, CounterOffer
from games.rail.notation.forms import Form
from games.rail.notation.mover import Mover, like
from games.rail.notation.prices import BY_DIGITS, legal_prices, price_of_deal
from games.rail.pictures import PRIVATES, TRAINS
from games.rail.steps.consent import sale_offered
from games.refusals import IllegalMove

COUNTER = Form(
    f"""[[at|for|with|of] (<price:amount> | [the] (min|minimum) :least | [the] (max|maximum) :most)] {BY_DIGITS}""",
    like("counter {bid}"),
)


def counter(mover: Mover) -> str:
    """Play a counter-offer. To name the very price on offer is to agree to it."""
    if not (sale := sale_offered(mover.state)):
        raise IllegalMove(mover.objection(CounterOffer(0)))
    said = mover.read(COUNTER)
    lowest = bisect_left(range(sale.price), True, key=lambda price: not mover.objection(CounterOffer(price)))
    prices = legal_prices(mover, CounterOffer, lowest)
    price = price_of_deal(
        mover,
        said,
        prices,
        f"At what price? The offer is {mover.money(sale.price)}.",
        lambda one: "agrees to the offer" if one == sale.price else "",
        TRAINS if isinstance(sale, BuyTrain) else PRIVATES,
    )
    return mover.do(Answer(True) if price == sale.price else CounterOffer(price))
