"""The actions on cards that the games have in common: handing one over, and spending a set of a colour."""

from typing import Any, Literal

from games.pandemic.board import COLOURS
from games.pandemic.mover import PAYING, Mover, Plan, name_slot
from games.pandemic.play import Play
from games.vocabulary import Vocabulary

KEEP = Vocabulary("word", {"keep": ("keep", "keeping", "except")})


def sharing(mover: Mover[Any], card: str, giver: int, taker: int) -> Plan:
    name = mover.box.card_name(card)
    wish = f"give {name} to {name_slot(taker)}" if giver == mover.seat else f"take {name} from {name_slot(giver)}"
    return Plan(lambda play: play.hand_over(mover.seat, [card], giver, taker), (giver, taker), wish)


def is_giving(mover: Mover[Any], holds_it: bool) -> bool:
    """Whether "share" means give. Its "to" or "from" decides, or else who holds the card."""
    words = mover.words
    giving = "to" in words.rest or ("from" not in words.rest and holds_it)
    words.rest = [("to" if giving else "from") if word == "with" else word for word in words.rest]
    words.said[-1] = "give" if giving else "take"
    return giving


def cards_to_spend(mover: Mover[Any], colour: str, held: list[str], needed: int) -> list[str]:
    """Read which cards pay for a cure. A typist may list them; a menu asks which to keep, as that is fewer taps."""
    words = mover.words
    spare = len(held) - needed
    keeping = words.skip(KEEP, before="and|but") or not words.sees(mover.own_card(""), before=PAYING)
    named: list[str] = []

    def objection(card: str) -> str | None:
        if card in named:
            return f"You have named {mover.box.card_name(card)} already."
        return None if card in held else f"{mover.box.card_name(card)} is not a {colour} card."

    if keeping and spare:
        words.said.append("keep")
    while len(named) < (spare if keeping else needed):
        arg = mover.own_card(f"{'Keep' if keeping else 'Spend'} which {colour} card?", objection)
        named.append(words.pick(arg.led_by("and" if named else "" if keeping else PAYING)))
    return [card for card in held if (card in named) != keeping]


def curing(
    mover: Mover[Any], colour: str, cards: list[str], kind: Literal["cured", "researched"], *, last_wins: bool = True
) -> Plan:
    """Plan to cure a disease. `kind` names both the state's list of cures and the log event.

    Curing the last disease wins the game, unless `last_wins` is off.
    """

    def carry_out(play: Play[Any]) -> None:
        play.discard(mover.seat, *cards)
        (done := getattr(play.state, kind)).append(colour)
        play.log(kind, seat=mover.seat, colour=colour, number=len(done))
        if last_wins and len(done) == len(COLOURS):
            play.end_game("won")

    return Plan(carry_out)
