"""The move that tells the computer teammate who is collecting a colour, or which city to protect."""

from typing import Any

from games.move_parser import Argument
from games.pandemic.board import COLOURS
from games.pandemic.mover import Mover, Plan
from games.pandemic.play import Play
from games.pandemic.state import State
from games.text import listed
from games.vocabulary import Vocabulary

COLLECTS = "is|am|will collect|collects|collecting"
AIMS = Vocabulary(
    "plan",
    {
        "collect": ("Collect a colour", "collect"),
        "protect": ("Protect a city", "protect", "defend", "guard"),
        "clear": ("Clear the plan", "clear", "cancel", "forget"),
    },
)


def read(mover: Mover[Any]) -> Plan:
    """Read "plan Ben collects black", "plan protect cairo" or "plan clear". It costs no action."""
    words, state = mover.words, mover.state
    if words.take("i_m|im|i"):
        words.rest.insert(0, "me")
    if mover.sees_a_player():
        words.rest.insert(0, "collect")
    nothing = None if state.collecting or state.protecting else "The team has no plan to clear."
    aim = words.pick(Argument("What is the plan?", AIMS, lambda aim: nothing if aim == "clear" else None))
    collecting, protecting = dict(state.collecting), state.protecting
    if aim == "collect":
        seat, colour = _collector(mover)
        collecting[colour], details = seat, {"collector": seat, "colour": colour}
    elif aim == "protect":
        protecting = mover.pick_city(mover.city("Protect which city?", lambda _: None))
        details = {"city": protecting}
    else:
        collecting, protecting, details = {}, "", {}

    def carry_out(play: Play[Any]) -> None:
        play.state.collecting, play.state.protecting = collecting, protecting
        play.log("planned", seat=mover.seat, **details)

    return Plan(carry_out, actions=0, aside=True)


def _collector(mover: Mover[Any]) -> tuple[int, str]:
    """Read a player and a colour. If the colour comes first, the player is the speaker."""
    words, colours = mover.words, mover.box.colour_words
    if words.look(colours, exactly=True)[0] and not mover.sees_a_player():
        words.rest.insert(0, "me")
    seat = mover.seat_of(words.pick(mover.someone("Who is collecting?", lambda _: None)))
    hand = mover.box.by_colour(mover.state.players[seat].hand)
    held = {colour: f"holds {len(hand.get(colour, ()))}" for colour in COLOURS}
    arg = Argument("Which colour?", colours, detail=held.__getitem__, before=COLLECTS, after="cards")
    return seat, words.pick(arg)


def summary(state: State) -> list[str]:
    """Return a line that gives the team's plan, if it has one."""
    aims = [
        f"the {state.box.roles[state.players[seat].role].name} collects {colour}"
        for colour, seat in state.collecting.items()
    ]
    if state.protecting:
        aims.append(f"the team protects {state.box.card_name(state.protecting)}")
    return [f"The plan is that {listed(aims)}."] if aims else []
