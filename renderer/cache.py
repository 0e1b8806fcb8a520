"""A cache that is bounded in bytes, since one image can be a thousand times the size of another."""

from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Generic, TypeVar

Key = TypeVar("Key", bound=Hashable)
Value = TypeVar("Value")


class SizedCache(Generic[Key, Value]):
    """Calls `make` once for each key, and forgets the longest unused when full. One thread at a time."""

    def __init__(self, make: Callable[[Key], Value], weigh: Callable[[Value], int], most_bytes: int) -> None:
        self._make, self._weigh, self.most_bytes = make, weigh, most_bytes
        self._values: OrderedDict[Key, Value] = OrderedDict()
        self.bytes = 0

    def __call__(self, key: Key) -> Value:
        if (value := self._values.get(key)) is not None:
            self._values.move_to_end(key)
            return value
        value = self._values[key] = self._make(key)
        self.bytes += self._weigh(value)
        while self.bytes > self.most_bytes:
            self.bytes -= self._weigh(self._values.popitem(last=False)[1])
        return value
