"""turnpost play: everyone at one terminal, through the same referee and database as Discord."""

import sys
from collections.abc import Iterable
from pathlib import Path

from bot.commands import play
from bot.commands.registry import Command, Group, When
from bot.commands.reply import Picture, Reply
from bot.records import Status
from bot.referee.core import history
from bot.referee.core.caller import Caller
from bot.referee.core.match import Match
from bot.referee.core.referee import Referee, Report
from bot.referee.play.autocomplete import with_note
from bot.referee.play.menu_replies import parse_partial
from bot.referee.play.notes import Notes
from bot.referee.play.orders import Orders
from bot.referee.play.preview_service import Previews
from bot.referee.play.questions import PrivateAnswer, UnclearAnswer
from bot.referee.play.typed_moves import split_speaker
from bot.referee.tables.campaigns import campaign_of
from bot.terminal import files
from bot.terminal.context import COMMANDS, TerminalContext
from bot.terminal.input import piped_lines, typed_lines
from bot.terminal.output import print_reply, say
from bot.terminal.setup import player, player_names, started
from games.campaigns import HasCampaign, StoryCard
from games.interface import Choice, Line, Menu, Unfinished
from games.refusals import Refusal, most_helpful
from games.text import listed, quoted
from games.vocabulary import plain_words

PERSONAL = (Group.PLAN, Group.TABLE, Group.YOU)
"""Replies to these commands begin with the player's name, since everybody shares the screen."""


class Terminal:
    """The loop that reads lines, and runs each as a command or a move."""

    def __init__(self, referee: Referee, match: Match, picture: Path | None) -> None:
        self.referee = referee
        self.match = match
        self.picture = picture
        self.has_quit = False
        self.warned: tuple[Caller, str] | None = None
        """Who the last reply asked to confirm something, and the line that does so."""

    async def play(self) -> None:
        self._draw()
        say(f'{self.match.game.title}, with {listed(self.match.names)}. Type "help" for help.')
        await self._show_status()
        async for line in typed_lines(self._prompt, self._complete) if sys.stdin.isatty() else piped_lines():
            try:
                await self._run_line(line)
            except Refusal as refusal:
                self.warned = None
                say(f"Refused: {refusal.worded(quoted)}")
            if self.has_quit:
                return
            for seat in self.match.people:
                for text in await Notes(self.referee).take_notices(self.match, [seat]):
                    say(f"For {self.match.names[seat]}: {text}")
            sys.stdout.flush()

    def _prompt(self) -> str:
        return f"{listed((self.match.names[seat] for seat in self.match.decisions), 'or')}> "

    def _callers(self, seat: int | None) -> list[Caller]:
        """Return the player named or, with none, everyone: those awaited first."""
        match = self.match
        seats = match.awaited_first(one for one in range(len(match.names)) if one not in match.computers)
        if seat is not None and (seat not in match.computers or match.row.seats[seat].caretaker):
            seats = [seat]
        return [player(match.names[one]) for one in seats or [0]]

    def _complete(self, line: str) -> list[Choice]:
        callers = self._callers(None)
        moves = {c.move: c for caller in callers for c in self.referee.complete(caller, self.match, line)}
        names = (one.name for one in COMMANDS if one.help and one.when & When.of(self.match))
        return [*moves.values(), *(Choice(name, "") for name in names if line and name.startswith(line.lower()))]

    async def _run_line(self, line: str) -> None:
        when = When.of(self.match)
        if line.lstrip().startswith("#") or not (plain_words(line) or COMMANDS.read(line, when)[0]):
            return
        try:
            seat, said = split_speaker(self.match, line)
        except Refusal:
            if not COMMANDS.read(line, when)[0]:
                raise
            seat, said = None, line  # the colon is in a command's own words
        command, words = COMMANDS.read(said, when)
        if command:
            await self._run(command, await self._asked_first(self._callers(seat), command, words), words)
        else:
            await self._move(seat, line if seat in self.match.computers else words)

    async def _asked_first(self, callers: list[Caller], command: Command, words: str) -> list[Caller]:
        """Return whoever was asked about an order or a try, if this is the rest of it, or else all the callers."""
        for caller in await self._asked(callers) if words and command.name in ("orders", "try") else ():
            whole_line = (Previews if command.name == "try" else Orders)(self.referee).whole_line
            if await whole_line(caller, self.match.id, words) != words:
                return [caller]
        return callers

    async def _run(self, command: Command, callers: list[Caller], words: str) -> None:
        caller = callers[0]
        question = await self.referee.questions.last(self.match, caller)
        try:
            reply = await command.run(TerminalContext(self, callers), words)
        finally:
            if await self.referee.questions.last(self.match, caller) != question:
                await self._forget_questions_but(caller)
        await self._present(reply, caller, f"{caller.name}: " if command.group in PERSONAL else "")

    async def _present(self, reply: Reply, caller: Caller, whose: str = "") -> None:
        self.warned = (caller, reply.confirmation.line) if reply.confirmation else None
        for name, content in reply.files.items():
            files.write_new(Path(name), content)
            reply.say(f"It is saved as {name}.")
        print_reply(reply, whose)
        if reply.picture:
            self._draw(reply.picture)
        if reply.report and reply.report.changed_position:
            self._show_report(reply.report)
            return
        if reply.report:
            say(whose + reply.report.remark)
        before, self.match = self.match, await self.referee.match(self.match.id)
        moved_on = self.match.row.entries != before.row.entries  # a setting or a vote can set play going
        if moved_on or (reply.position and not reply.refusal):
            await self._show_status()
            self._draw()

    async def _forget_questions_but(self, caller: Caller) -> None:
        """Forget the others' questions. Everybody shares the screen, so there is only one last question."""
        everyone = set(range(len(self.match.names)))
        await self.referee.questions.forget(self.match, everyone - set(self.match.seats_of(caller)))

    async def _asked(self, callers: list[Caller]) -> list[Caller]:
        """Return whichever of these players was shown the last question."""
        return [caller for caller in callers if await self.referee.questions.last(self.match, caller)]

    async def _note_question(self, callers: list[Caller], menu: Menu) -> Menu:
        """Store the question for the first player who could have begun its move. Returns it, ranked if it can be."""
        match = self.match
        for caller in callers:
            for seat in match.seats_of(caller) + match.lent:
                if isinstance(as_tapped := parse_partial(match.menu, seat, menu.so_far), Menu):
                    await self.referee.questions.about_move(match, caller, seat, menu)
                    await self._forget_questions_but(caller)
                    return as_tapped if as_tapped.ranked else menu
        return menu

    async def _move(self, seat: int | None, moves: str) -> None:
        callers, questions = self._callers(seat), self.referee.questions
        asked = await self._asked(callers)
        try:
            for caller in asked:
                await questions.must_be_a_move(self.match, caller, moves)
            answering = [caller for caller in asked if await questions.is_answered_by(self.match, caller, moves)]
            await self._present(Reply(report=await self._play_for_any(answering or callers, moves)), callers[0])
            for caller in asked:
                await questions.end_private(self.match, caller)
        except PrivateAnswer as answer:
            await self._run(COMMANDS[play.ANSWERED_BY[answer.purpose]], [caller], answer.line)
        except UnclearAnswer:
            raise
        except Unfinished as unfinished:
            menu = await self._note_question([*asked, *callers] if answering else callers, unfinished.menu)
            if menu.ranked:
                await self._present(Reply().ask(menu), callers[0])
                return
            if not menu.numbered:
                raise
            reply = await play.with_shortlist(Reply(picture=Picture(self.match, menu.picture)), self.match, menu)
            await self._present(reply.ask(menu), callers[0])
        except Refusal as refusal:
            first = plain_words(moves)[:1] if ":" not in moves else []
            if name := next((name for name in self.match.names if first and plain_words(name)[:1] == first), None):
                raise refusal.followed_by(f'To say who is moving, put a colon after the name: "{name}: ...".') from None
            raise await play.with_advice(TerminalContext(self, callers), self.match, moves, refusal) from None

    async def _play_for_any(self, callers: list[Caller], moves: str) -> Report:
        """Play the moves for the first of these players who can make them."""
        refusals = []
        for caller in callers:
            try:
                return await self.referee.move(caller, self.match.id, moves)
            except Refusal as refusal:
                refusals.append(refusal)
        raise most_helpful(refusals)

    async def _show_status(self) -> None:
        everyone = range(len(self.match.names))
        self._tell(await history.since_last_move(self.referee.database, self.match, everyone))

    def _show_report(self, report: Report) -> None:
        self.match = report.match
        self._tell([*report.narration, *([Line(report.remark)] if report.remark else [])])
        try:
            self._draw()
        except Refusal as refusal:
            say(f"The move stands, but: {refusal}")

    def _tell(self, narration: Iterable[Line]) -> None:
        match = self.match
        for line in narration:
            say(f"\n*** {line.title} ***\n{line.body}\n" if isinstance(line, StoryCard) else line.text)
        for seat, decision in match.decisions.items():
            say(f"\n{match.names[seat]}, {decision.headline}. {decision.detail} {decision.amendment}".rstrip())
            for text in match.game.briefing(match.view(seat), match.names):
                say(f"  {text}")
            if menu := match.menu(seat):
                say(f"  Moves: {listed((choice.move for choice in menu.choices), 'or', most=16)}")
        if match.result and (carried := campaign_of(match)) and carried.next_game:
            say(f'Type "next" to set up {carried.next_game}. To change players, name them all: "next Ana,Ben".')

    def _draw(self, picture: Picture | None = None) -> None:
        """Write a picture, by default the board, to the file that --picture names."""
        match, subject = picture or (self.match, "")
        if self.picture:
            files.write_picture(self.picture, match.game, match.position, match.names, subject)


@COMMANDS.override("undo")
async def undo(context: TerminalContext, _: str) -> Reply:
    """Take back the last move, for whichever of the callers made it."""
    replies = []
    for caller in context.callers:
        replies.append(reply := await play.undo(TerminalContext(context.terminal, [caller])))
        if not reply.refusal:
            return reply
    return replies[0]


@COMMANDS.command("moves", Group.PLAY, "List what can be played now, or what can follow START", usage="[START]")
async def list_moves(context: TerminalContext, words: str) -> Reply:
    match, start, reply = await context.match(), " ".join([*plain_words(words), ""]), Reply()
    for caller in context.callers:
        if choices := context.referee.complete(caller, match, start):
            reply.say(f"{caller.name}: " + " | ".join(map(with_note, choices)))
    return reply if reply.blocks else reply.say(f"Nothing like that can be played now. {match.waiting_for}")


@COMMANDS.command(
    "next",
    Group.SETUP,
    "Set up the campaign's next game, for the same players or these",
    usage="[PLAYERS]",
    applies=lambda game: isinstance(game, HasCampaign),
)
async def next_game(context: TerminalContext, players: str) -> Reply:
    last = await context.match()
    if last.status == Status.PLAYING:
        raise Refusal(f"This game is not over. {last.waiting_for}")
    if not (carried := campaign_of(last)):
        raise Refusal("This game is not part of a campaign. For another game, quit and run turnpost play again.")
    if not carried.next_game:
        raise Refusal('The campaign is over. Type "campaign" for its story and score.')
    names = player_names(last.game, players, '"next Ana,Ben"') if plain_words(players) else last.names
    context.terminal.match = await started(context.referee, last.game, names, last.row.options)
    return Reply(position=True)


@COMMANDS.command("quit", help="Stop. With --db, the same command line carries on later", aliases=("exit",))
async def quit_playing(context: TerminalContext, _: str) -> Reply:
    context.terminal.has_quit = True
    return Reply()
