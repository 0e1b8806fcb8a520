"""A typed answer to the question that a player was last shown: a number from a picture, or the missing words."""

from collections.abc import Callable, Mapping, Sequence
from zlib import crc32

from bot.referee.core.match import Match
from games.interface import Menu
from games.refusals import Ambiguous, NotUnderstood, Refusal
from games.vocabulary import move_words, plain_words
from storage.menus import ShownQuestion

LEADS = ("pick", "choose", "number", "option", "no")
MOST_NUMBERS = 2

Parsed = Menu | Refusal | None
"""What some words come to: a menu if the move is half made, a refusal, or None if it is whole."""


def state_key(match: Match, seats: Sequence[int]) -> str:
    """Return a key that changes when these seats' decisions do or, if none is awaited, when the stage does."""
    return "+".join(filter(None, map(match.decision_id, seats))) or f"#{crc32(match.stage.encode()):x}"


def is_offered(menu: Parsed, answer: str) -> bool:
    """Return whether the answer is the label of one of a menu's choices, or begins with the words that one adds."""
    if not isinstance(menu, Menu):
        return False
    words = move_words(answer)
    added = (move_words(choice.move.removeprefix(menu.so_far)) for choice in menu.choices)
    return any(one and words[: len(one)] == one for one in added) or any(
        words == move_words(choice.label) for choice in menu.choices
    )


def expand_reply(match: Match, seats: Sequence[int], shown: Mapping[int, ShownQuestion], move: str) -> str:
    """Return the move that "7", "lay 3 7" or "120" stands for, or the move as it is if it answers nothing."""
    seat = next((seat for seat in seats if seat in shown), None)
    if seat is None:
        return move
    last, words, numbers = shown[seat], move_words(move), list[int]()
    while words and words[-1].isdecimal() and len(numbers) < MOST_NUMBERS:
        numbers.insert(0, int(words.pop()))
    if last.decision != state_key(match, [seat]):
        first = last.so_far.split()[0]
        picking = last.numbered and numbers and set(words) <= {*LEADS, first}
        if picking and isinstance(parse_partial(match.menu, seat, move), NotUnderstood):
            raise Refusal(
                "The numbers that you were shown are for an earlier position, so nothing was played. "
                f'Say "{first}" to see them as they are now.'
            )
        return move
    as_typed = parse_partial(match.menu, seat, move)
    if last.numbered and numbers:
        return _by_number(match, seat, last.so_far, words, numbers, as_typed) or move
    completed = f"{last.so_far} {move}"
    # A choice can also be a move by itself, as an Event card is when the question is what to discard.
    answers = isinstance(as_typed, NotUnderstood) or is_offered(parse_partial(match.menu, seat, last.so_far), move)
    return completed if answers and not isinstance(parse_partial(match.menu, seat, completed), NotUnderstood) else move


def _by_number(
    match: Match, seat: int, so_far: str, words: list[str], numbers: list[int], as_typed: Parsed
) -> str | None:
    """Return the move that numbers pick from a numbered menu, or None if they are not meant that way."""
    shown = match.menu(seat, so_far)
    if shown and set(words) <= {*LEADS, *plain_words(shown.question)[:2]}:  # "7", "pick 7" or "tile 7"
        return _picked(match, seat, shown, numbers)
    menu = parse_partial(match.menu, seat, " ".join(words))
    if not (isinstance(menu, Menu) and menu.numbered and f"{so_far} ".startswith(f"{menu.so_far} ")):
        return None
    named_outright = words[-1] in plain_words(menu.question)[:2] and len(words) > 1  # "lay G8 tile 7"
    if isinstance(as_typed, Refusal) and not named_outright:
        return _picked(match, seat, menu, numbers)
    if menu.so_far == so_far and not named_outright and len(numbers) == 1 and 0 < numbers[0] <= len(menu.choices):
        (number,), noun = numbers, plain_words(menu.question)[1]
        raise Ambiguous(
            f'For choice {number} ({menu.choices[number - 1].label}), say just "{number}". '
            f'For the {noun} called {number}, say "{so_far} {noun} {number}".'
        )
    return None


def parse_partial(menu_after: Callable[[int, str], Menu | None], seat: int, words: str) -> Parsed:
    """Return the menu that follows these words, or their refusal."""
    try:
        return menu_after(seat, words)
    except Refusal as refusal:
        return refusal


def _picked(match: Match, seat: int, menu: Menu | None, numbers: list[int]) -> str:
    """Return the move reached by picking each number in turn, starting from this menu."""
    move = ""
    for number in numbers:
        if not (menu and menu.numbered):
            raise NotUnderstood(f'"{move}" needs no second number. Give one number at a time.')
        if not 0 < number <= len(menu.choices):
            raise NotUnderstood(f"{menu.question} The choices are numbered from 1 to {len(menu.choices)}.")
        move = menu.choices[number - 1].move
        menu = match.menu(seat, move)
    return move
