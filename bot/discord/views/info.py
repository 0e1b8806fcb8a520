"""Private messages that only inform: help, rules, the log, the board and a player's preferences."""

from collections.abc import Iterable, Sequence

from bot.discord.markdown import LONGEST_MESSAGE, escape, length, pages, truncate
from bot.discord.message import NO_PICTURE, Message, board_picture
from bot.discord.views.widgets import MENU_SIZE, ROWS, button, custom_id, in_rows, menu, option
from bot.referee.core.history import LogItem
from bot.referee.core.jobs import analyse
from bot.referee.core.match import Match
from games.interface import AnyGame, Topic
from renderer.registry import RENDERERS

LONGEST_LOG_ITEM = LONGEST_MESSAGE - 20  # leaves room for its number and markup
HELP = """\
**I referee board games played a move or two a day**, one game to a channel or thread.
**To begin:** /game new opens a lobby for the game that you pick. Friends tap **Join**, and the host taps **Start**. \
To play alone, join twice or, in Pandemic, tap **Add computer**. \
/game import carries on a game from 18xx.games.
**To play:** I ping you when it is your turn. Tap **Take turn** and pick from the buttons, which only you can see. \
In Pandemic, the same button plays a card out of turn.
**Or type:** /move with `{example}`. Case and accents don't matter.
**A slip?** /undo takes back your last move, until cards are revealed or somebody else moves.
**Stuck in Pandemic?** /hint suggests a move, and /odds shows what the next cards may bring.
**In Pandemic Legacy,** /campaign has the calendar, the characters and the story so far.
**Save a day's wait:** /orders moves for you while you are away, and /try lets you plan a turn and queue it.
**Life gets in the way?** /me sets quiet hours, reminders and an absence. /game seat hands your seat on, and \
/game vote asks the table to undo, pause or abandon. Moderators have /mod.
**Lost the buttons?** /game status, or /move by itself.
/board shows the board, /log what happened, /rules any rule or card, /note your notes, \
and /turns every game that awaits you.

**{title}.** {overview}"""


def help_page(game: AnyGame, game_id: int) -> Message:
    content = HELP.format(example=game.example, title=game.title, overview=escape(game.topics[0].text))
    return Message(content, [[button("Rules", custom_id("rules", game_id))]])


def rules_page(game: AnyGame, game_id: int, topics: Sequence[Topic], topic: Topic) -> Message:
    rows = []
    for at in range(0, min(len(topics), MENU_SIZE * ROWS), MENU_SIZE):
        part = topics[at : at + MENU_SIZE]
        options = [option(other.title, other.title) for other in part]
        rows.append([menu(f"{part[0].title} … {part[-1].title}", custom_id("topic", game_id, at, game.name), options)])
    return Message(truncate(f"**{escape(topic.title)}**\n{escape(topic.text)}", LONGEST_MESSAGE), rows)


def log_page(match: Match, items: list[LogItem]) -> Message:
    """As many of the latest items as fit."""
    lines: list[str] = []
    first, room = 0, LONGEST_MESSAGE
    for item in reversed(items):
        text = truncate(escape(item.text), LONGEST_LOG_ITEM)
        line = f"`{item.number}` ~~{text}~~" if item.undone else f"`{item.number}` {text}"
        if (room := room - length(line) - 1) < 0:
            break
        lines.insert(0, line)
        first = item.number
    earlier = [button("Earlier", custom_id("log", match.id, first))] if first > 1 else []
    return Message("\n".join(lines) or "Nothing has been played yet.", [earlier])


async def board_page(match: Match, subject: str) -> Message:
    content = f"**{escape(match.stage)}.** {escape(match.waiting_for)}"
    picture, main = await board_picture(match, subject), RENDERERS[match.game.name].main_subjects
    others = [button(other.capitalize(), custom_id("look", match.id, other)) for other in main]
    as_text = button("As text", custom_id("text", match.id, subject))
    return Message(content if picture else f"{content}\n{NO_PICTURE}", in_rows([*others, as_text]), picture)


async def odds_page(match: Match) -> Message:
    report = await analyse(match.odds)
    return Message(pages(map(escape, report.lines))[0], attachments=await board_picture(match, report.picture))


def board_text_pages(match: Match, subject: str) -> list[Message]:
    return text_pages(RENDERERS[match.game.name].text(match.view(), match.names, subject))


def text_pages(lines: Iterable[str]) -> list[Message]:
    return [Message(page) for page in pages(map(escape, lines))]
