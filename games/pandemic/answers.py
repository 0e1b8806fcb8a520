"""Moves that answer a question in any Pandemic game: roles, consent, discards, pauses and ending the turn."""

from typing import Any

from games.move_parser import Argument
from games.pandemic import mover as movers
from games.pandemic import play as plays
from games.pandemic.mover import Plan
from games.pandemic.state import Ask, Asked
from games.pandemic.turn import close_actions
from games.refusals import IllegalMove, NotUnderstood
from games.text import counted, listed
from games.vocabulary import Vocabulary

Mover = movers.Mover[Any]
Play = plays.Play[Any]
FEW_TO_ORDER = 3


def role(mover: Mover) -> Plan:
    taken = {player.role: mover.names[seat] for seat, player in enumerate(mover.state.players)}

    def objection(role: str) -> str | None:
        return f"{taken[role]} is the {mover.box.roles[role].name} already." if role in taken else None

    arg = Argument("Which role?", mover.box.role_words, objection, detail=lambda role: mover.box.roles[role].brief)
    chosen = mover.words.pick(arg.led_by("as|of the"))

    def carry_out(play: Play) -> None:
        play.state.players[mover.seat].role = chosen
        play.log("role", seat=mover.seat, role=chosen)
        if not mover.here:
            play.ask(Asked.START, [mover.seat])

    return Plan(carry_out)


def discard(mover: Mover) -> Plan:
    cards: list[str] = []
    limit = mover.state.hand_limit(mover.seat)
    too_many = f"You discard only down to {limit} cards."
    arg = mover.own_card("Discard which card?", lambda _: None if len(mover.hand) > limit else too_many)
    while not cards or mover.words.sees(arg, before="and"):
        cards.append(mover.words.pick(arg.led_by("and") if cards else arg))
        mover.hand.remove(cards[-1])
    return Plan(lambda play: play.pay(mover.seat, cards))


def order(deck: str, mover: Mover) -> Plan:
    """Read a new order for the top cards of a deck. It is logged by place, so no hidden card is named."""
    left = {str(place): card for place, card in enumerate(mover.view.seen, 1)}
    chosen: list[str] = []
    mover.words.rest = [part for word in mover.words.rest for part in (word if word.isdecimal() else [word])]
    while left:
        # Of two Epidemics, the name means the first.
        first_named = {card: place for place, card in reversed(left.items())}
        names = {p: (mover.box.card_name(c) if first_named[c] == p else "The other Epidemic",) for p, c in left.items()}
        question = "Which card goes next?" if chosen else "Which card goes on top?"
        arg = Argument(question, Vocabulary("card to place", names), before="and the", after="card")
        may_stop = len(mover.view.seen) > FEW_TO_ORDER and len(left) > 1
        if may_stop and not mover.words.wants(arg, "Leave the rest as they are", insist=True):
            chosen += left.values()
            break
        typed = "".join(mover.words.rest[:1])
        if typed.isdecimal() and typed not in left:
            raise IllegalMove(f"There is no card {typed} to place. The numbers left are {listed(left)}.")
        if may_stop and typed in ("keep", "leave", "same"):
            raise NotUnderstood('To leave the rest as they are, say "done".')
        chosen.append(left.pop(mover.words.pick_or_assume(arg)))

    def carry_out(play: Play) -> None:
        getattr(play.decks, deck)[: len(chosen)] = chosen
        if deck == "player":
            play.state.reordered.append([len(play.decks.player), len(chosen)])
        play.log("ordered", seat=mover.seat)

    return Plan(carry_out)


def carry_on(mover: Mover) -> Plan:
    def carry_out(play: Play) -> None:
        assert play.state.pause
        play.state.pause.declined[mover.seat] = play.state.worth_a_pause(mover.seat)
        play.log("carried-on", seat=mover.seat)

    return Plan(carry_out)


def agree(mover: Mover) -> Plan:
    return Plan(lambda play: play.log("agreed", seat=mover.seat))


def refuse(mover: Mover) -> Plan:
    def carry_out(play: Play) -> None:
        state = play.state
        assert state.request
        asker, wish, state.request = state.request.seat, state.request.wish, None
        play.answered(Asked.CONSENT)
        state.refused = sorted({*state.refused, mover.seat})
        play.log("refused", seat=mover.seat, asker=asker, wish=wish)
        # The button that made the request must not make it again.
        state.asks = [
            Ask(ask.kind, asker, play.next_serial()) if (ask.kind, ask.seat) == (Asked.TURN, asker) else ask
            for ask in state.asks
        ]

    return Plan(carry_out)


def end(mover: Mover) -> Plan:
    mover.words.take("turn", before="of my|the")
    if not mover.words.take("anyway") and (left := mover.state.actions):
        mover.words.confirm(f"You still have {counted(left, 'action')}. End your turn anyway?", "Yes, end my turn")
    return Plan(close_actions)
