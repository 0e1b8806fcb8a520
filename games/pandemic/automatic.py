"""Answers that a player's preferences give for them in any Pandemic game."""

from collections.abc import Collection
from typing import Any

from games.interface import Preferences, placeholder_names
from games.move_parser import MoveParser
from games.options import Option
from games.pandemic.events import Effects, why_unplayable
from games.pandemic.mover import Mover
from games.pandemic.position import View
from games.pandemic.state import Ask, Asked
from games.pandemic.turn import AFTER_EPIDEMIC, IN_EPIDEMIC

ITSELF = "itself"
"""The computer's own value for the `computer` preference, which tells its seats from people's."""
PREFERENCES = (
    Option(
        "pauses",
        "Pauses for my Events",
        {
            "epidemic": "after an epidemic, if my Event could change the infection",
            "always": "wherever the rules allow an Event",
            "never": "I play Events only while the game is already waiting for someone",
        },
    ),
    Option(
        "consent",
        "Consent to move my pawn or cards",
        {"assume": "teammates need not wait for me", "ask": "ask me every time"},
        {"assume": ("assumed", "auto", "automatic")},
    ),
    Option(
        "computer",
        "The computer taking my cards",
        {"ask": "it asks me first", "allow": "it need not wait for me"},
        {"allow": ("allowed",)},
    ),
)


def usual_answer(
    effects: Effects, view: View[Any], ask: Ask, preferences: Preferences, change_infection: Collection[str]
) -> str | None:
    """Return the move that a player's preferences make for them, or None if they must be asked.

    `change_infection` names the Events that are worth a pause after an epidemic.
    """
    if ask.kind == Asked.CONSENT and preferences["consent"] == "assume":
        return "agree"
    if ask.kind != Asked.PAUSE:
        return None
    state, always = view.state, preferences["pauses"] == "always"
    if preferences["pauses"] == "never" or not (always or state.pause.moment in (IN_EPIDEMIC, AFTER_EPIDEMIC)):
        return "carry-on"
    mover = Mover(view, ask.seat, placeholder_names(len(state.players)), MoveParser(""))
    playable = {
        card for card in state.events_open_to(ask.seat) if not why_unplayable(effects, mover, card, without=card)
    }
    if not (always or state.pause.moment == IN_EPIDEMIC):
        playable &= set(change_infection)
    return None if playable else "carry-on"
