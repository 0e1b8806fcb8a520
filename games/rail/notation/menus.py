"""The first menu of each step. Later ones come from reading the move so far."""

from games.interface import Choice, Menu, Names, Unfinished
from games.rail.best_run import best_run
from games.rail.notation.confirming import question_about
from games.rail.notation.moves import read_move
from games.rail.notation.offers import first_choices, out_of_turn_choices
from games.rail.notation.run_moves import best_label
from games.rail.pictures import RunPreview
from games.rail.state import Asked, State
from games.rail.steps.earnings import valued
from games.vocabulary import plain_words


def menu(state: State, seat: int | None, so_far: str, names: Names) -> Menu | None:
    """Return the choices that follow a seat's words so far, or None if they are a whole move."""
    if seat is None or (not plain_words(so_far) and state.asked == Asked.NOTHING):
        return Menu("", ())
    if not plain_words(so_far):
        if seat != state.awaited:
            choices = out_of_turn_choices(state, seat)
            return Menu("What do you do?" if choices else "", tuple(choices))
        question, choices = f"What does {state.actor} do?" if state.actor else "What do you do?", first_choices(state)
        if state.asked != Asked.RUN:
            return Menu(question, tuple(choices))
        best = Choice("run best", "Run best", best_label(state))
        return Menu(question, (best, *choices[1:]), picture=RunPreview(valued(state, best_run(state).run)))
    try:
        asked = question_about(state, *read_move(state, seat, so_far, names, for_menu=True))
    except Unfinished as unfinished:
        asked = unfinished
    return asked.menu if asked else None
