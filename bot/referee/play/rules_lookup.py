"""Looking up a game's rules."""

import re
from functools import lru_cache

from games.interface import AnyGame, Topic
from games.refusals import NotUnderstood
from games.registry import GAMES
from games.vocabulary import Vocabulary, plain_words, squashed

Topics = tuple[Topic, ...]


@lru_cache(maxsize=32)
def _titles(topics: Topics) -> Vocabulary:
    return Vocabulary("rule, role, card or place", {t.title: (t.title, *t.aliases) for t in topics})


def find_topic(topics: Topics, text: str) -> Topic:
    """Return the topic that the text names, or the overview if it has no words."""
    if not plain_words(text[:200]):
        return topics[0]
    try:
        title = _titles(topics).find(text)
    except NotUnderstood:
        singular = plain_words(re.sub(r"(?i)s\W*$", "", re.sub(r"(?i)ies\W*$", "y", text[:200])))
        found, length = _titles(topics).match(singular, exactly=True)
        if len(inside := found if length == len(singular) and found else suggest_topics(topics, text)) != 1:
            raise (
                _titles(topics).ambiguous([text], inside) if inside else _titles(topics).unknown(plain_words(text), [])
            ) from None
        (title,) = inside
    return next(topic for topic in topics if topic.title == title)


def game_with_topic(text: str) -> AnyGame:
    """Return the first game that has this topic, for a place where no game is played."""
    having = (game for game in GAMES.values() if suggest_topics(game.topics, text))
    return next(having, next(iter(GAMES.values())))


def suggest_topics(topics: Topics, text: str) -> list[str]:
    """Return the titles of the topics whose names contain the text."""
    begun = squashed(text[:200])
    return [topic.title for topic in topics if any(begun in squashed(name) for name in (topic.title, *topic.aliases))]
