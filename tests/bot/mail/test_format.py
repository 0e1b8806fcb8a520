"""What the referee and the games say can reach somebody who has never seen Discord."""

import ast
from pathlib import Path

from bot.mail.commands import WORDS
from bot.mail.outbound.format import SLASH_COMMAND, without_slashes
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
    found = list(filter(DISCORDS_WORDS.search, sentences()))
    assert not [text for text in found if DISCORDS_WORDS.search(without_slashes(text))]
    commands = {command for text in found for command in SLASH_COMMAND.findall(text) if command}
    assert "seat" in commands and commands <= set(WORDS)


def test_a_players_own_words_keep_their_slashes():
    assert without_slashes('Not "go /me" and/or 1/2. Use /game seat.') == 'Not "go /me" and/or 1/2. Use "seat".'
