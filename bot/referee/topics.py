"""Looking up a game's rules."""

from functools import cache

from games.interface import AnyGame, Topic
from games.refusals import NotUnderstood
from games.registry import GAMES
from games.vocabulary import Vocabulary, plain_words, squashed


@cache
def _titles(game: AnyGame) -> Vocabulary:
    return Vocabulary("rule, role, card or place", {t.title: (t.title, *t.aliases) for t in game.topics})


def find_topic(game: AnyGame, text: str) -> Topic:
    """With no words, the overview."""
    if not plain_words(text[:200]):
        return game.topics[0]
    try:
        title = _titles(game).find(text)
    except NotUnderstood:
        if len(inside := suggest_topics(game, text)) != 1:
            raise (
                _titles(game).ambiguous([text], inside) if inside else _titles(game).unknown(plain_words(text), [])
            ) from None
        (title,) = inside
    return next(topic for topic in game.topics if topic.title == title)


def game_with_topic(text: str) -> AnyGame:
    """For a place where none is played: the first that has this topic."""
    having = (game for game in GAMES.values() if suggest_topics(game, text))
    return next(having, next(iter(GAMES.values())))


def suggest_topics(game: AnyGame, text: str) -> list[str]:
    begun = squashed(text[:200])
    return [
        topic.title for topic in game.topics if any(begun in squashed(name) for name in (topic.title, *topic.aliases))
    ]
