"""A typed number, for one of the numbered choices that a player was shown."""

from collections.abc import Mapping, Sequence

from bot.referee.sitting import Sitting
from games.interface import Menu
from games.refusals import Ambiguous, NotUnderstood, Refusal
from games.vocabulary import plain_words
from storage.notes import Numbered

LEADS = ("pick", "choose", "number", "option", "no")
MOST_NUMBERS = 2


def by_number(sitting: Sitting, seats: Sequence[int], shown: Mapping[int, Numbered], move: str) -> str:
    """The move that "7" or "lay 3 7" stands for, or the move as it is if it has no such number."""
    words = plain_words(move)
    numbers: list[int] = []
    while words and words[-1].isdecimal() and len(numbers) < MOST_NUMBERS:
        numbers.insert(0, int(words.pop()))
    seat = next((seat for seat in sitting.awaited_first(seats) if seat in shown), None)
    if not numbers or seat is None:
        return move
    last, bare = shown[seat], all(word in LEADS for word in words)
    as_typed = _reading(sitting, seat, move)
    if last.decision != sitting.decision_id(seat):
        if (
            isinstance(as_typed, NotUnderstood)
            and seat in sitting.decisions
            and (bare or words == last.so_far.split()[:1])
        ):
            raise Refusal(
                "The numbers that you were shown are for an earlier position, so nothing was played. "
                f'Say "{last.so_far.split()[0]}" to see them as they are now.'
            )
        return move
    menu = _reading(sitting, seat, last.so_far if bare else " ".join(words))
    if not (isinstance(menu, Menu) and menu.numbered and f"{last.so_far} ".startswith(f"{menu.so_far} ")):
        return move
    if bare or isinstance(as_typed, Refusal):
        return _picked(sitting, seat, menu, numbers)
    if menu.so_far == last.so_far and len(numbers) == 1 and 0 < numbers[0] <= len(menu.choices):
        choice = menu.choices[numbers[0] - 1]
        raise Ambiguous(
            f"{numbers[0]} is both a name and the number of a choice that you were shown. For that choice, "
            f'{choice.label}, say just "{numbers[0]}". Otherwise give the move in full, as in "{choice.move}".'
        )
    return move


def _reading(sitting: Sitting, seat: int, words: str) -> Menu | Refusal | None:
    try:
        return sitting.menu(seat, words)
    except Refusal as refusal:
        return refusal


def _picked(sitting: Sitting, seat: int, menu: Menu | None, numbers: list[int]) -> str:
    move = ""
    for number in numbers:
        if not (menu and menu.numbered):
            raise NotUnderstood(f'"{move}" needs no second number. Give one number at a time.')
        if not 0 < number <= len(menu.choices):
            raise NotUnderstood(f"{menu.question} The choices are numbered from 1 to {len(menu.choices)}.")
        move = menu.choices[number - 1].move
        menu = sitting.menu(seat, move)
    return move
