"""turnpost play: everyone at one terminal, through the same referee and database as Discord."""

import re
import sys
from collections.abc import Iterable
from pathlib import Path

from bot.referee.core import history
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee, Report
from bot.referee.play.autocomplete import with_note
from bot.referee.play.menu_replies import parse_partial
from bot.referee.play.orders import Orders
from bot.referee.play.preview_service import Previews
from bot.referee.play.questions import PrivateAnswer, UnclearAnswer
from bot.referee.play.typed_moves import split_speaker
from bot.referee.tables.campaign_service import CampaignService
from bot.referee.tables.campaigns import TableCampaign, campaign_of
from bot.referee.users.profile import Profiles
from bot.terminal import files, help, planning
from bot.terminal.input import piped_lines, typed_lines
from bot.terminal.output import say
from bot.terminal.setup import TABLE, player, player_names, started
from games.interface import Choice, Line, Menu, Subject, Unfinished
from games.refusals import Refusal, most_helpful
from games.registry import PREFERENCES
from games.text import listed, quoted
from games.vocabulary import plain_words
from renderer.registry import RENDERERS
from storage.games import Status
from storage.menus import Purpose


class Terminal:
    def __init__(self, referee: Referee, match: Match, picture: Path | None) -> None:
        self.referee = referee
        self.match = match
        self.picture = picture

    async def play(self) -> None:
        self._draw()
        say(f'{self.match.game.title}, with {listed(self.match.names)}. Type "help" for help.')
        await self._status()
        async for line in typed_lines(self._prompt, self._complete) if sys.stdin.isatty() else piped_lines():
            try:
                if not await self._obey(line):
                    return
            except Refusal as refusal:
                say(f"Refused: {refusal.worded(quoted)}")
            await planning.pass_on_tidings(self.referee, self.match)
            sys.stdout.flush()

    def _prompt(self) -> str:
        return f"{listed((self.match.names[seat] for seat in self.match.decisions), 'or')}> "

    def _callers(self, seat: int | None) -> list[Caller]:
        """The player named or, with none, everyone: those awaited first."""
        match = self.match
        seats = match.awaited_first(one for one in range(len(match.names)) if one not in match.computers)
        return [player(match.names[one]) for one in (seats if seat is None or seat in match.computers else [seat])]

    def _complete(self, line: str) -> list[Choice]:
        callers = self._callers(None)
        moves = {c.move: c for caller in callers for c in self.referee.complete(caller, self.match, line)}
        commands = (Choice(word, "") for word in help.COMMANDS if line and word.startswith(line.lower()))
        return [*moves.values(), *commands]

    async def _obey(self, line: str) -> bool:
        """False once it is time to stop."""
        if line.strip() == "?":
            line = "help"
        if not plain_words(line) or line.lstrip().startswith("#"):
            return True
        seat, said = split_speaker(self.match, line)
        callers = self._callers(seat)
        match plain_words(said):
            case ["quit" | "exit"]:
                return False
            case ["help"]:
                say(help.help_page(self.match))
            case ["status" | "hand" | "cards"]:
                await self._status()
            case ["board" | "map", *words]:
                renderer = RENDERERS[self.match.game.name]
                subject = renderer.subjects.find(" ".join(words)) if words else ""
                say("\n".join(renderer.text(self.match.view(), self.match.names, subject)))
                self._draw(subject)
            case ["hint"]:
                awaited, advice = self.match.hint(own for caller in callers for own in self.match.playing_seats(caller))
                say(f'Hint for {self.match.names[awaited]}: "{advice.move}". {advice.reason}')
            case ["odds"]:
                report = self.match.odds()
                say("\n".join(report.lines))
                self._draw(report.picture)
            case ["campaign"]:
                say("\n".join(await CampaignService(self.referee).chronicle(TABLE.place)))
            case ["next", *words] if carried := campaign_of(self.match):
                await self._next_game(carried, re.sub(r"^\W*\w+:?", "", said) if words else "")
            case ["log"]:
                for item in await history.log_items(self.referee.database, self.match):
                    say(f"{item.number:>4} {item.text}")
            case ["rules", *words]:
                say(help.rules_page(self.match, " ".join(words)))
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
                await self._move(seat, line if seat in self.match.computers else said)
        return True

    async def _planner(self, callers: list[Caller], command: str, words: str) -> Caller:
        """Return who gives an order or a try: whoever was asked about one, if this is the rest of it."""
        for caller in await self._asked(callers) if words and command in ("order", "orders", "try") else ():
            whole_line = (Previews if command == "try" else Orders)(self.referee).whole_line
            if await whole_line(caller, self.match.id, words) != words:
                return caller
        return callers[0]

    async def _plan(self, caller: Caller, command: str, words: str) -> None:
        before = await self.referee.questions.last(self.match, caller)
        try:
            if moved := await planning.attend(self.referee, caller, self.match, command, words, self.picture):
                self._show(moved)
        finally:
            if await self.referee.questions.last(self.match, caller) != before:
                await self._forget_questions_but(caller)

    async def _forget_questions_but(self, caller: Caller) -> None:
        """Everybody shares the screen, so there is only one last question."""
        everyone = set(range(len(self.match.names)))
        await self.referee.questions.forget(self.match, everyone - set(self.match.seats_of(caller)))

    async def _asked(self, callers: list[Caller]) -> list[Caller]:
        """Return whichever of these players was shown the last question."""
        return [caller for caller in callers if await self.referee.questions.last(self.match, caller)]

    async def _note_question(self, callers: list[Caller], menu: Menu) -> None:
        """Store the question for the first player who could have begun its move."""
        match = self.match
        for caller in callers:
            for seat in match.seats_of(caller) + match.lent:
                if isinstance(parse_partial(match.menu, seat, menu.so_far), Menu):
                    await self.referee.questions.about_move(match, caller, seat, menu)
                    await self._forget_questions_but(caller)
                    return

    async def _move(self, seat: int | None, moves: str) -> None:
        callers, questions = self._callers(seat), self.referee.questions
        asked = await self._asked(callers)
        try:
            for caller in asked:
                await questions.must_be_a_move(self.match, caller, moves)
            answering = [caller for caller in asked if await questions.is_answered_by(self.match, caller, moves)]
            self._show(await self._first_to_succeed(answering or callers, moves))
            for caller in asked:
                await questions.end_private(self.match, caller)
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
            raise refusal.followed_by(help.advice(self.match, callers[0], moves, refusal)) from None

    async def _next_game(self, carried: TableCampaign, players: str) -> None:
        last = self.match
        if last.status == Status.PLAYING:
            raise Refusal(f"This game is not over. {last.waiting_for}")
        if not carried.next_game:
            raise Refusal('The campaign is over. Type "campaign" for its story and score.')
        names = player_names(last.game, players, '"next Ana,Ben"') if players else last.names
        self.match = await started(self.referee, last.game, names, last.row.options)
        await self._status()
        self._draw()

    def _offer_numbers(self, menu: Menu) -> None:
        planning.list_numbered(menu)
        self._draw(menu.picture)

    async def _first_to_succeed(self, callers: list[Caller], moves: str | None) -> Report:
        refusals = []
        for caller in callers:
            try:
                if moves is None:
                    return await self.referee.undo(caller, self.match.id)
                return await self.referee.move(caller, self.match.id, moves)
            except Refusal as refusal:
                refusals.append(refusal)
        raise most_helpful(refusals)

    def _list_moves(self, callers: list[Caller], start: str) -> None:
        found = [(caller, self.referee.complete(caller, self.match, start)) for caller in callers]
        for caller, choices in found:
            if choices:
                say(f"{caller.name}: " + " | ".join(map(with_note, choices)))
        if not any(choices for _, choices in found):
            say(f"Nothing like that can be played now. {self.match.waiting_for}")

    async def _prefer(self, caller: Caller, setting: str) -> None:
        chosen = (await Profiles(self.referee).update_settings(caller, setting)).preferences
        for option in PREFERENCES:
            say(f"{caller.name}: {option.key}={chosen[option.key]} (can be {listed(option.values, 'or')})")
        before, self.match = self.match, await self.referee.match(self.match.id)
        if self.match.row.entries > before.row.entries:
            self._draw()
            await self._status()

    async def _status(self) -> None:
        everyone = range(len(self.match.names))
        self._tell(await history.since_last_move(self.referee.database, self.match, everyone))

    def _show(self, report: Report) -> None:
        self.match = report.match
        self._tell([*report.narration, *([Line(report.remark)] if report.remark else [])])
        try:
            self._draw()
        except Refusal as refusal:
            say(f"The move stands, but: {refusal}")

    def _tell(self, account: Iterable[Line]) -> None:
        match = self.match
        for line in account:
            say(line.text)
        for seat, decision in match.decisions.items():
            say(f"\n{match.names[seat]}, {decision.headline}. {decision.detail} {decision.amendment}".rstrip())
            for text in match.game.briefing(match.view(seat), match.names):
                say(f"  {text}")
            if menu := match.menu(seat):
                say(f"  Moves: {listed((choice.move for choice in menu.choices), 'or', most=16)}")
        if match.result and (carried := campaign_of(match)) and carried.next_game:
            say(f'Type "next" to set up {carried.next_game}. To change players, name them all: "next Ana,Ben".')

    def _draw(self, subject: Subject = "") -> None:
        if self.picture:
            files.write_picture(self.picture, self.match.game, self.match.position, self.match.names, subject)
