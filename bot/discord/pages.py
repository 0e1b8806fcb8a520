"""Private messages that only inform: help, rules, the log, the board and a player's preferences."""

from collections.abc import Iterable, Sequence

from bot.discord.controls import MENU_SIZE, ROWS, button, in_rows, menu, option, tap
from bot.discord.message import NO_PICTURE, Message, board_picture
from bot.discord.text import LONGEST_MESSAGE, clipped, length, pages, safe
from bot.referee.history import LogItem
from bot.referee.jobs import analyse
from bot.referee.sitting import Sitting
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
    content = HELP.format(example=game.example, title=game.title, overview=safe(game.topics[0].text))
    return Message(content, [[button("Rules", tap("rules", game_id))]])


def rules_page(game: AnyGame, game_id: int, topics: Sequence[Topic], topic: Topic) -> Message:
    rows = []
    for at in range(0, min(len(topics), MENU_SIZE * ROWS), MENU_SIZE):
        part = topics[at : at + MENU_SIZE]
        options = [option(other.title, other.title) for other in part]
        rows.append([menu(f"{part[0].title} … {part[-1].title}", tap("topic", game_id, at, game.name), options)])
    return Message(clipped(f"**{safe(topic.title)}**\n{safe(topic.text)}", LONGEST_MESSAGE), rows)


def log_page(sitting: Sitting, items: list[LogItem]) -> Message:
    """As many of the latest items as fit."""
    lines: list[str] = []
    first, room = 0, LONGEST_MESSAGE
    for item in reversed(items):
        text = clipped(safe(item.text), LONGEST_LOG_ITEM)
        line = f"`{item.number}` ~~{text}~~" if item.undone else f"`{item.number}` {text}"
        if (room := room - length(line) - 1) < 0:
            break
        lines.insert(0, line)
        first = item.number
    earlier = [button("Earlier", tap("log", sitting.id, first))] if first > 1 else []
    return Message("\n".join(lines) or "Nothing has been played yet.", [earlier])


async def board_page(sitting: Sitting, subject: str) -> Message:
    content = f"**{safe(sitting.stage)}.** {safe(sitting.waiting_for)}"
    picture, main = await board_picture(sitting, subject), RENDERERS[sitting.game.name].main_subjects
    others = [button(other.capitalize(), tap("look", sitting.id, other)) for other in main]
    as_text = button("As text", tap("text", sitting.id, subject))
    return Message(content if picture else f"{content}\n{NO_PICTURE}", in_rows([*others, as_text]), picture)


async def odds_page(sitting: Sitting) -> Message:
    report = await analyse(sitting.odds)
    return Message(pages(map(safe, report.lines))[0], attachments=await board_picture(sitting, report.picture))


def board_text_pages(sitting: Sitting, subject: str) -> list[Message]:
    return text_pages(RENDERERS[sitting.game.name].text(sitting.view(), sitting.names, subject))


def text_pages(lines: Iterable[str]) -> list[Message]:
    return [Message(page) for page in pages(map(safe, lines))]
