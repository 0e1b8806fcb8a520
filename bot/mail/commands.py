"""The words that a mail can give besides moves. They are part of the public surface."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Flag, auto

from bot.mail.context import MailContext
from bot.mail.handlers import info, lobby, mod, planning, play, profile, table
from bot.referee.core.match import Match
from games.refusals import NotUnderstood, Refusal
from games.text import quoted
from games.vocabulary import plain_words
from storage.games import Status

MOST_LINES = 30
NOTHING = r""
ANYTHING = r".*"


class When(Flag):
    NO_GAME = auto()
    LOBBY = auto()
    PLAYING = auto()
    OVER = auto()
    ALWAYS = NO_GAME | LOBBY | PLAYING | OVER


@dataclass(frozen=True)
class Command:
    names: str
    """A pattern."""
    does: Callable[[MailContext, str], Awaitable[None]]
    takes: str = NOTHING
    when: When = When.ALWAYS
    """Elsewhere the same word may be a move."""
    once: bool = True
    """Doing it again after a crash would be doing it twice. Otherwise it is simply done again."""
    opens: bool = False
    """It leads to another game."""

    @property
    def name(self) -> str:
        return self.names.partition("|")[0]

    def spelt(self, words: str) -> str:
        return f"{self.name} {words}".strip()


MOVE = Command("", play.move)
UNDO = Command("undo", play.undo, r"(that|it|((my|the|that)\s+)?(last\s+)?(move|action)|last)?(,?\s*please)?")
STOP = Command("stop|unsubscribe", profile.stop, r"(all|me|e?mail(s|ing)?|\s)*", once=False)
YES = Command(
    "yes|join|accept|confirm|ok|okay|sure|yeah|yep|count me in|i.?m in",
    lobby.yes,
    r"as\s.*|(?!.*(\b(no|not|but|never|maybe|later|if|stop)\b|n.t\b|\?)).*",
    When.NO_GAME,
    once=False,
    opens=True,
)
NO = Command(
    "no|decline",
    lobby.no,
    r"(thanks|thank you|sorry|not (now|this time)|((it|that) was ?)?(n['’]?t|not) (me|mine)|\W)*",
    When.NO_GAME,
    once=False,
)
NEW = Command("new", lobby.new, ANYTHING, opens=True)
START = Command("start", lobby.start, ANYTHING, When.LOBBY)
COMMANDS = (
    *(UNDO, STOP, YES, NO, START),
    Command("new secret", profile.new_secret, once=False),
    NEW,
    Command("import", lobby.bring, r"(as\s.*)?", opens=True),
    Command("next|again", lobby.again, r"(game)?", When.OVER, opens=True),
    Command("invite", lobby.invite, ANYTHING),
    Command("join", lobby.join, ANYTHING, When.LOBBY | When.PLAYING),
    Command("add computer|computer", lobby.computer, r"(remove|off)?", When.LOBBY),
    Command("options|option", lobby.options, ANYTHING, When.LOBBY),
    Command("leave", lobby.leave, when=When.LOBBY),
    Command("cancel", lobby.cancel, when=When.LOBBY),
    Command("help", profile.show_help, r"(me)?"),
    Command("status", info.status),
    Command("my hand|hand|my cards|cards", info.status, when=When.PLAYING),
    Command("board", info.board, ANYTHING),
    Command("log", info.log, r"(before\s*)?\d*"),
    Command("rules", info.rules, ANYTHING),
    Command("hint", info.hint),
    Command("odds", info.odds),
    Command("campaign", info.campaign),
    Command("export my data|my data", profile.export),
    Command("export", info.export, r"(game)?"),
    Command("say", play.say, ANYTHING),
    Command("try", planning.try_moves, ANYTHING),
    Command("queue", planning.queue, ANYTHING),
    Command("orders", planning.orders, ANYTHING),
    Command("suggest", planning.suggest, ANYTHING),
    Command("accept", planning.accept, r"(proposal\s*)?\d{1,9}"),
    Command("notes|note", planning.note, ANYTHING),
    Command("pace", table.pace, ANYTHING, once=False),
    Command("seat", table.seat, ANYTHING),
    Command("resign", table.resign, ANYTHING),
    Command("vote", table.vote, ANYTHING),
    Command("mod", mod.moderate, ANYTHING),
    Command("confirm", mod.confirm, ANYTHING),
    Command("turns", profile.turns),
    Command("me", profile.me, ANYTHING, once=False),
    Command("away", profile.away, ANYTHING, once=False),
    Command("snooze", profile.snooze, ANYTHING, once=False),
    Command("erase my data|erase", profile.erase, once=False),
)
BY_NAME = {command.name: command for command in (MOVE, *COMMANDS)}
WORDS = [name for command in COMMANDS for name in command.names.split("|")]


def moment_of(match: Match | None) -> When:
    if not match:
        return When.NO_GAME
    return {Status.LOBBY: When.LOBBY, Status.PLAYING: When.PLAYING}.get(match.status, When.OVER)


def read_line(line: str, when: When) -> tuple[Command, str]:
    """Discord's spellings work too, for those who play both ways."""
    line = re.sub(r"(?i)^\s*/\s*(game\b|move\b)?\s*(text:)?", "", line).strip()
    for command in COMMANDS:
        found = re.fullmatch(rf"(?is)\W*(?:{command.names})(?![\w'’&])[\s:,!.]*(.*)", line)
        if found and when & command.when and re.fullmatch(rf"(?is)(?:{command.takes})[\s.!?]*", found[1]):
            return command, found[1] if command.takes == ANYTHING else found[1].rstrip(" .!?")
    return MOVE, line


def plan(lines: Sequence[str], when: When) -> list[tuple[Command, str]]:
    """All the moves are one step. It goes as early as it can, so that if it is refused nothing else has been done."""
    if len(lines) > MOST_LINES:
        raise Refusal(f"That is {len(lines)} lines, and I take up to {MOST_LINES} in a mail.")
    before: list[tuple[Command, str]] = []
    after: list[tuple[Command, str]] = []
    moves: list[str] = []
    playing, elsewhere = when == When.PLAYING, False
    for line in lines:
        command, words = read_line(line, when)
        if command is MOVE and playing and elsewhere:
            raise Refusal(f"{quoted(line)} comes after a line that opens another game. Send it in a mail of its own.")
        elsewhere = elsewhere or command.opens
        if command is MOVE and when != When.PLAYING:
            usable = [name for one in COMMANDS if when & one.when for name in one.names.split("|")]
            near = get_close_matches("".join(plain_words(line[:200])[:1]), usable, n=1, cutoff=0.7)
            advice = f'Did you mean "{near[0]}"?' if near else '"help" lists what I can do.'
            raise NotUnderstood(
                f"I did not understand {quoted(line)}, and no game is being played in this thread. {advice}"
            )
        if command is MOVE:
            moves.append(words)
        elif command is UNDO and moves:
            raise Refusal('Put "undo" before any moves, or leave out the move that you would take back.')
        else:
            (before if command is UNDO or not (playing or moves) else after).append((command, words))
        if command.opens or command is START:
            when = When.PLAYING if command is START else When.LOBBY
    return [*before, *([(MOVE, "; ".join(moves))] if moves else []), *after]
