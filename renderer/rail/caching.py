"""Sharing what is drawn for a title among all its variants."""

from collections.abc import Callable
from functools import cache, wraps
from typing import TypeVar

from games.rail.title import Title, Variant

T = TypeVar("T")


def once_per_title(make: Callable[[Title], T]) -> Callable[[Title], T]:
    """Cache a function of a title, calling it with the default variant whichever one is given.

    A title has dozens of variants, with the same map and companies, and each painted backdrop is kept for good.
    """
    cached = cache(make)

    @wraps(make)
    def shared(title: Title) -> T:
        return cached(title.build(Variant()))

    return shared
