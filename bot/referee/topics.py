"""Looking up a game's rules."""

from functools import cache

from games.interface import AnyGame, Topic
from games.vocabulary import Vocabulary, plain_words


@cache
def _titles(game: AnyGame) -> Vocabulary:
    return Vocabulary("rule, role, card or place", {t.title: (t.title, *t.aliases) for t in game.topics})


def find_topic(game: AnyGame, text: str) -> Topic:
    """With no words, the overview."""
    if not plain_words(text[:200]):
        return game.topics[0]
    title = _titles(game).find(text)
    return next(topic for topic in game.topics if topic.title == title)


def suggest_topics(game: AnyGame, text: str) -> list[str]:
    begun = "".join(plain_words(text[:200]))
    return [
        topic.title
        for topic in game.topics
        if any(begun in "".join(plain_words(name)) for name in (topic.title, *topic.aliases))
    ]
