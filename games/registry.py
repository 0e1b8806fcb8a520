"""Every game that Turnpost referees."""

from games.interface import AnyGame
from games.options import Option
from games.pandemic.classic.game import Pandemic
from games.pandemic.iberia.game import Iberia
from games.pandemic.legacy.game import Legacy
from games.rail.game import RailGame
from games.rail.titles.registry import TITLES
from games.vocabulary import Vocabulary

_IN_ORDER: tuple[AnyGame, ...] = (Iberia(), *map(RailGame, TITLES.values()), Pandemic(), Legacy())
GAMES = {game.name: game for game in _IN_ORDER}

PREFERENCES: tuple[Option, ...] = tuple(
    {option.key: option for game in GAMES.values() for option in game.preferences}.values()
)


def find_game(text: str) -> AnyGame:
    return GAMES[Vocabulary("game", {game.name: (game.name, game.title) for game in GAMES.values()}).find(text)]
