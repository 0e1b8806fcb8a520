"""turnpost play: everyone at one terminal, through the same referee and database as Discord."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from bot.referee import history
from bot.referee.answers import reading
from bot.referee.campaigns import TablesCampaign, campaign_of
from bot.referee.line import speaker, with_note
from bot.referee.orders import Orders
from bot.referee.personal import Personal
from bot.referee.planning import Planning
from bot.referee.questions import PrivateAnswer, UnclearAnswer
from bot.referee.referee import Referee, Report
from bot.referee.sitting import Caller, Sitting
from bot.referee.stories import Stories
from bot.terminal import desk, files, manual
from bot.terminal.keyboard import piped_lines, typed_lines
from bot.terminal.screen import say
from bot.terminal.seating import TABLE, player, player_names, started
from games.interface import Choice, Line, Menu, Subject, Unfinished
from games.prose import listed
from games.refusals import Refusal, most_helpful
from games.registry import PREFERENCES
from games.vocabulary import plain_words
from renderer.registry import RENDERERS
from storage.games import Status
from storage.notes import Purpose


class Terminal:
    def __init__(self, referee: Referee, sitting: Sitting, picture: Path | None) -> None:
        self.referee = referee
        self.sitting = sitting
        self.picture = picture

    async def play(self) -> None:
        self._draw()
        say(f'{self.sitting.game.title}, with {listed(self.sitting.names)}. Type "help" for help.')
        await self._status()
        async for line in typed_lines(self._prompt, self._complete) if sys.stdin.isatty() else piped_lines():
            try:
                if not await self._obey(line):
                    return
            except Refusal as refusal:
                say(f"Refused: {refusal}")
            await desk.pass_on_tidings(self.referee, self.sitting)
            sys.stdout.flush()

    def _prompt(self) -> str:
        return f"{listed((self.sitting.names[seat] for seat in self.sitting.decisions), 'or')}> "

    def _callers(self, seat: int | None) -> list[Caller]:
        """The player named or, with none, everyone: those awaited first."""
        sitting = self.sitting
        seats = sitting.awaited_first(one for one in range(len(sitting.names)) if one not in sitting.computers)
        return [player(sitting.names[one]) for one in (seats if seat is None or seat in sitting.computers else [seat])]

    def _complete(self, line: str) -> list[Choice]:
        callers = self._callers(None)
        moves = {c.move: c for caller in callers for c in self.referee.complete(caller, self.sitting, line)}
        commands = (Choice(word, "") for word in manual.COMMANDS if line and word.startswith(line.lower()))
        return [*moves.values(), *commands]

    async def _obey(self, line: str) -> bool:
        """False once it is time to stop."""
        if line.strip() == "?":
            line = "help"
        if not plain_words(line) or line.lstrip().startswith("#"):
            return True
        seat, said = speaker(self.sitting, line)
        callers = self._callers(seat)
        match plain_words(said):
            case ["quit" | "exit"]:
                return False
            case ["help"]:
                say(manual.help_page(self.sitting))
            case ["status" | "hand" | "cards"]:
                await self._status()
            case ["board" | "map", *words]:
                renderer = RENDERERS[self.sitting.game.name]
                subject = renderer.subjects.find(" ".join(words)) if words else ""
                say("\n".join(renderer.text(self.sitting.view(), self.sitting.names, subject)))
                self._draw(subject)
            case ["hint"]:
                awaited, advice = self.sitting.hint(
                    own for caller in callers for own in self.sitting.playing_seats(caller)
                )
                say(f'Hint for {self.sitting.names[awaited]}: "{advice.move}". {advice.reason}')
            case ["odds"]:
                report = self.sitting.odds()
                say("\n".join(report.lines))
                self._draw(report.picture)
            case ["campaign"]:
                say("\n".join(await Stories(self.referee).chronicle(TABLE.place)))
            case ["next", *words] if carried := campaign_of(self.sitting):
                await self._next_game(carried, re.sub(r"^\W*\w+:?", "", said) if words else "")
            case ["log"]:
                for item in await history.log_items(self.referee.database, self.sitting):
                    say(f"{item.number:>4} {item.text}")
            case ["rules", *words]:
                say(manual.rules_page(self.sitting, " ".join(words)))
            case ["moves", *words]:
                self._list_moves(callers, " ".join([*words, ""]))
            case ["me", *_]:
                await self._prefer(callers[0], said.strip()[2:])
            case ["orders" | "order" | "try" | "queue" | "note" | "notes" as command, *_]:
                rest = re.sub(r"^\W*\w+:?", "", said).strip()
                await self._plan(await self._planner(callers, command, rest), command, rest)
            case ["undo"]:
                self._show(await self._first_to_succeed(callers, None))
            case _:
                await self._move(seat, line if seat in self.sitting.computers else said)
        return True

    async def _planner(self, callers: list[Caller], command: str, words: str) -> Caller:
        """Return who gives an order or a try: whoever was asked about one, if this is the rest of it."""
        for caller in await self._asked(callers) if words and command in ("order", "orders", "try") else ():
            whole_line = (Planning if command == "try" else Orders)(self.referee).whole_line
            if await whole_line(caller, self.sitting.id, words) != words:
                return caller
        return callers[0]

    async def _plan(self, caller: Caller, command: str, words: str) -> None:
        before = await self.referee.questions.last(self.sitting, caller)
        try:
            if moved := await desk.attend(self.referee, caller, self.sitting, command, words, self.picture):
                self._show(moved)
        finally:
            if await self.referee.questions.last(self.sitting, caller) != before:
                await self._forget_questions_but(caller)

    async def _forget_questions_but(self, caller: Caller) -> None:
        """Everybody shares the screen, so there is only one last question."""
        everyone = set(range(len(self.sitting.names)))
        await self.referee.questions.forget(self.sitting, everyone - set(self.sitting.seats_of(caller)))

    async def _asked(self, callers: list[Caller]) -> list[Caller]:
        """Return whichever of these players was shown the last question."""
        return [caller for caller in callers if await self.referee.questions.last(self.sitting, caller)]

    async def _note_question(self, callers: list[Caller], menu: Menu) -> None:
        """Store the question for the first player who could have begun its move."""
        sitting = self.sitting
        for caller in callers:
            for seat in sitting.seats_of(caller) + sitting.lent:
                if isinstance(reading(sitting.menu, seat, menu.so_far), Menu):
                    await self.referee.questions.about_move(sitting, caller, seat, menu)
                    await self._forget_questions_but(caller)
                    return

    async def _move(self, seat: int | None, moves: str) -> None:
        callers, questions = self._callers(seat), self.referee.questions
        asked = await self._asked(callers)
        try:
            for caller in asked:
                await questions.must_be_a_move(self.sitting, caller, moves)
            answering = [caller for caller in asked if await questions.is_answered_by(self.sitting, caller, moves)]
            self._show(await self._first_to_succeed(answering or callers, moves))
            for caller in asked:
                await questions.end_private(self.sitting, caller)
        except PrivateAnswer as answer:
            await self._plan(caller, "orders" if answer.purpose == Purpose.ORDER else "try", answer.line)
        except UnclearAnswer:
            raise
        except Unfinished as unfinished:
            await self._note_question([*asked, *callers] if answering else callers, unfinished.menu)
            if not unfinished.menu.numbered:
                raise
            self._offer_numbers(unfinished.menu)
        except Refusal as refusal:
            raise Refusal(f"{refusal}{manual.advice(self.sitting, callers[0], moves, refusal)}") from None

    async def _next_game(self, carried: TablesCampaign, players: str) -> None:
        last = self.sitting
        if last.status == Status.PLAYING:
            raise Refusal(f"This game is not over. {last.waiting_for}")
        if not carried.next_game:
            raise Refusal('The campaign is over. Type "campaign" for its story and score.')
        names = player_names(last.game, players, '"next Ana,Ben"') if players else last.names
        self.sitting = await started(self.referee, last.game, names, last.row.options)
        await self._status()
        self._draw()

    def _offer_numbers(self, menu: Menu) -> None:
        desk.list_numbered(menu)
        self._draw(menu.picture)

    async def _first_to_succeed(self, callers: list[Caller], moves: str | None) -> Report:
        refusals = []
        for caller in callers:
            try:
                if moves is None:
                    return await self.referee.undo(caller, self.sitting.id)
                return await self.referee.move(caller, self.sitting.id, moves)
            except Refusal as refusal:
                refusals.append(refusal)
        raise most_helpful(refusals)

    def _list_moves(self, callers: list[Caller], start: str) -> None:
        found = [(caller, self.referee.complete(caller, self.sitting, start)) for caller in callers]
        for caller, choices in found:
            if choices:
                say(f"{caller.name}: " + " | ".join(map(with_note, choices)))
        if not any(choices for _, choices in found):
            say(f"Nothing like that can be played now. {self.sitting.waiting_for}")

    async def _prefer(self, caller: Caller, setting: str) -> None:
        chosen = (await Personal(self.referee).settle(caller, setting)).preferences
        for option in PREFERENCES:
            say(f"{caller.name}: {option.key}={chosen[option.key]} (can be {listed(option.values, 'or')})")
        before, self.sitting = self.sitting, await self.referee.sitting(self.sitting.id)
        if self.sitting.row.entries > before.row.entries:
            self._draw()
            await self._status()

    async def _status(self) -> None:
        everyone = range(len(self.sitting.names))
        self._tell(await history.since_last_move(self.referee.database, self.sitting, everyone))

    def _show(self, report: Report) -> None:
        self.sitting = report.sitting
        self._tell([*report.account, *([Line(report.remark)] if report.remark else [])])
        try:
            self._draw()
        except Refusal as refusal:
            say(f"The move stands, but: {refusal}")

    def _tell(self, account: Iterable[Line]) -> None:
        sitting = self.sitting
        for line in account:
            say(line.text)
        for seat, decision in sitting.decisions.items():
            say(f"\n{sitting.names[seat]}, {decision.headline}. {decision.detail} {decision.amendment}".rstrip())
            for text in sitting.game.briefing(sitting.view(seat), sitting.names):
                say(f"  {text}")
            if menu := sitting.menu(seat):
                say(f"  Moves: {listed((choice.move for choice in menu.choices), 'or', most=16)}")
        if sitting.result and (carried := campaign_of(sitting)) and carried.next_game:
            say(f'Type "next" to set up {carried.next_game}. To change players, name them all: "next Ana,Ben".')

    def _draw(self, subject: Subject = "") -> None:
        if self.picture:
            files.write_picture(self.picture, self.sitting.game, self.sitting.position, self.sitting.names, subject)
