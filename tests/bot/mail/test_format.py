"""What the referee and the games say can reach somebody who has never seen Discord."""

import ast
from pathlib import Path

from bot.mail.commands import WORDS
from games.refusals import Refusal, Remedy
from games.text import quoted
from tests.support.mail_players import DISCORDS_WORDS

ROOT = Path(__file__).parents[3]
ONLY_IN_DISCORD = {
    "digest.py": ["direct message"],
    "notification_settings.py": ["each game's channel"],
    "lobby.py": ["Each channel or thread", "This channel's campaign", "a campaign of your own", "Tap again"],
    "actions.py": ["There is no game here", "can be moved", "Choose another channel"],
    "server.py": ["channel"],
    "preview_service.py": ["an earlier try"],
    "permissions.py": ["This server keeps"],
    # The mail front end has its own words for these.
    "referee.py": ["since that button was shown"],
    "match.py": ["That button is"],
}


def sentences():
    for path in [*(ROOT / "bot/referee").rglob("*.py"), *(ROOT / "games").rglob("*.py")]:
        nodes = list(ast.walk(ast.parse(path.read_text())))
        docstrings = {node.value for node in nodes if isinstance(node, ast.Expr)}
        for node in nodes:
            text = node.value if isinstance(node, ast.Constant) and node not in docstrings else None
            is_sentence = isinstance(text, str) and " " in text
            if is_sentence and not any(known in text for known in ONLY_IN_DISCORD.get(path.name, ())):
                yield text


def test_a_refusal_names_only_what_a_mail_can_do():
    assert not list(filter(DISCORDS_WORDS.search, sentences()))
    nodes = [node for path in (ROOT / "bot/referee").rglob("*.py") for node in ast.walk(ast.parse(path.read_text()))]
    remedies = [node for node in nodes if isinstance(node, ast.Call) and ast.unparse(node.func) == "Remedy"]
    commands = {remedy.args[1].value for remedy in remedies}
    assert "seat" in commands and commands <= set(WORDS)


def test_a_players_own_words_keep_their_slashes():
    refusal = Refusal('Not "go /me" and/or 1/2.', remedy=Remedy("keep it", "seat"))
    assert refusal.worded(quoted) == 'Not "go /me" and/or 1/2. To keep it, use "seat".'
