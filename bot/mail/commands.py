"""The words that a mail can give besides moves. They are part of the public surface."""

import re
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from enum import Flag, auto

from bot.mail import gathering, looking, moderating, personal, planning, playing, settling
from bot.mail.visit import Visit
from bot.referee.sitting import Sitting
from games.prose import quoted
from games.refusals import NotUnderstood, Refusal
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
    does: Callable[[Visit, str], Awaitable[None]]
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


MOVE = Command("", playing.move)
UNDO = Command("undo", playing.undo, r"(that|it|((my|the|that)\s+)?(last\s+)?(move|action)|last)?(,?\s*please)?")
STOP = Command("stop|unsubscribe", personal.stop, r"(all|me|e?mail(s|ing)?|\s)*", once=False)
YES = Command(
    "yes|join|accept|confirm|ok|okay|sure|yeah|yep|count me in|i.?m in",
    gathering.yes,
    r"as\s.*|(?!.*(\b(no|not|but|never|maybe|later|if|stop)\b|n.t\b|\?)).*",
    When.NO_GAME,
    once=False,
    opens=True,
)
NO = Command(
    "no|decline",
    gathering.no,
    r"(thanks|thank you|sorry|not (now|this time)|((it|that) was ?)?(n['’]?t|not) (me|mine)|\W)*",
    When.NO_GAME,
    once=False,
)
NEW = Command("new", gathering.new, ANYTHING, opens=True)
START = Command("start", gathering.start, ANYTHING, When.LOBBY)
COMMANDS = (
    *(UNDO, STOP, YES, NO, START),
    Command("new secret", personal.new_secret, once=False),
    NEW,
    Command("import", gathering.bring, r"(as\s.*)?", opens=True),
    Command("next|again", gathering.again, r"(game)?", When.OVER, opens=True),
    Command("invite", gathering.invite, ANYTHING),
    Command("join", gathering.join, ANYTHING, When.LOBBY | When.PLAYING),
    Command("add computer|computer", gathering.computer, r"(remove|off)?", When.LOBBY),
    Command("options|option", gathering.options, ANYTHING, When.LOBBY),
    Command("leave", gathering.leave, when=When.LOBBY),
    Command("cancel", gathering.cancel, when=When.LOBBY),
    Command("help", personal.show_help, r"(me)?"),
    Command("status", looking.status),
    Command("my hand|hand|my cards|cards", looking.status, when=When.PLAYING),
    Command("board", looking.board, ANYTHING),
    Command("log", looking.log, r"(before\s*)?\d*"),
    Command("rules", looking.rules, ANYTHING),
    Command("hint", looking.hint),
    Command("odds", looking.odds),
    Command("campaign", looking.campaign),
    Command("export my data|my data", personal.export),
    Command("export", looking.export, r"(game)?"),
    Command("say", playing.say, ANYTHING),
    Command("try", planning.try_moves, ANYTHING),
    Command("queue", planning.queue, ANYTHING),
    Command("orders", planning.orders, ANYTHING),
    Command("suggest", planning.suggest, ANYTHING),
    Command("accept", planning.accept, r"(proposal\s*)?\d{1,9}"),
    Command("notes|note", planning.note, ANYTHING),
    Command("pace", settling.pace, ANYTHING, once=False),
    Command("seat", settling.seat, ANYTHING),
    Command("resign", settling.resign, ANYTHING),
    Command("vote", settling.vote, ANYTHING),
    Command("mod", moderating.moderate, ANYTHING),
    Command("confirm", moderating.confirm, ANYTHING),
    Command("turns", personal.turns),
    Command("me", personal.me, ANYTHING, once=False),
    Command("away", personal.away, ANYTHING, once=False),
    Command("snooze", personal.snooze, ANYTHING, once=False),
    Command("erase my data|erase", personal.erase, once=False),
)
BY_NAME = {command.name: command for command in (MOVE, *COMMANDS)}
WORDS = [name for command in COMMANDS for name in command.names.split("|")]


def moment_of(sitting: Sitting | None) -> When:
    if not sitting:
        return When.NO_GAME
    return {Status.LOBBY: When.LOBBY, Status.PLAYING: When.PLAYING}.get(sitting.status, When.OVER)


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
