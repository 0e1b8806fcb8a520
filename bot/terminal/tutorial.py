"""turnpost play --tutorial: a guided game at the terminal."""

import sys
from contextlib import suppress
from pathlib import Path

from bot.referee.play.guided_games import as_match
from bot.referee.play.rules_lookup import find_topic
from bot.referee.play.typed_moves import split_line
from bot.terminal import files
from bot.terminal.input import piped_lines, typed_lines
from bot.terminal.output import say
from games.interface import Choice
from games.refusals import Refusal
from games.text import quoted
from games.tutorial import LEARNER, NAMES, GuidedGame
from games.vocabulary import plain_words
from renderer.registry import RENDERERS

HELP = (
    'Type each move in plain words. "next" does a step for you, "lesson 3" goes to that lesson, "board" lists the '
    'board, "rules TOPIC" explains a rule, and "quit" stops.'
)


class TutorialTerminal:
    """The loop that shows each step of a guided game and judges what is typed."""

    def __init__(self, guided: GuidedGame, picture: Path | None) -> None:
        self.guided, self.picture = guided, picture

    async def play(self) -> None:
        say(HELP)
        self._go_to(self.guided, since=0)
        async for line in typed_lines(lambda: "> ", self._complete) if sys.stdin.isatty() else piped_lines():
            if plain_words(line) in (["quit"], ["exit"]):
                return
            try:
                self._run(line)
            except Refusal as refusal:
                say(refusal.worded(quoted))
                self._ask()
            if not self.guided.step:
                return
            sys.stdout.flush()

    def _complete(self, line: str) -> tuple[Choice, ...]:
        with suppress(Refusal):
            if menu := self.guided.menu(line.rpartition(" ")[0]):
                return tuple(choice for choice in menu.choices if choice.move.startswith(line))
        return ()

    def _run(self, line: str) -> None:
        guided, game = self.guided, self.guided.game
        match plain_words(line):
            case ["next"]:
                self._go_to(guided.skipped(), since=guided.number)
            case ["lesson", *number]:
                firsts = {str(place): first for place, first in enumerate(guided.lessons.values(), 1)}
                if (first := firsts.get(" ".join(number))) is None:
                    raise Refusal(f'Give a lesson from 1 to {len(firsts)}, as in "lesson 3".')
                self._go_to(GuidedGame(game, first), since=max(0, first - 1))
            case ["help"]:
                say(HELP)
            case ["hint" | "status" | "moves"]:
                self._ask()
            case ["board" | "map"]:
                say("\n".join(RENDERERS[game.name].text(game.view(guided.position, None), NAMES)))
            case ["rules", *topic]:
                say(find_topic(game.topics, " ".join(topic)).text)
            case _:
                for move in split_line(line, as_match(guided)):
                    self._go_to(self.guided.after(move), since=self.guided.number)

    def _go_to(self, guided: GuidedGame, since: int) -> None:
        self.guided, step = guided, guided.step
        for line in guided.narration(since):
            say(line.text)
        say(f"\n{guided.heading}\n{step.text if step else guided.tutorial.closing}")
        for text in guided.briefing() if step and step.seat == LEARNER else ():
            say(f"  {text}")
        self._ask()
        if self.picture:
            files.write_picture(self.picture, guided.game, guided.position, NAMES)

    def _ask(self) -> None:
        if step := self.guided.step:
            say(f'{step.task} Type "{step.moves if step.seat == LEARNER else "next"}".')
