"""turnpost play: everyone at one terminal, through the same referee and database as Discord."""

import re
import sys
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bot.referee import history
from bot.referee.campaigns import TablesCampaign, campaign_of, unfinished_at
from bot.referee.line import speaker, with_note
from bot.referee.lobby import Lobbies, seat_name
from bot.referee.personal import Personal
from bot.referee.referee import NoGame, Referee, Report
from bot.referee.run import Randomness
from bot.referee.sitting import COMPUTER, Caller, Sitting
from bot.referee.stories import Stories, keep_campaign
from bot.referee.topics import find_topic
from bot.terminal import desk, files
from bot.terminal.batch import read_campaign
from bot.terminal.keyboard import piped_lines, typed_lines
from bot.terminal.screen import say
from games.campaigns import HasCampaign
from games.extras import HasComputerPlayer
from games.interface import AnyGame, Choice, Line, Menu, Subject, Unfinished, seat_word
from games.options import with_defaults
from games.prose import listed
from games.record import MOST_MOVES
from games.refusals import Refusal, most_helpful
from games.registry import PREFERENCES
from games.vocabulary import plain_words, squashed
from renderer.registry import RENDERERS
from storage.games import Status, Table

TABLE = Table("terminal")
HELP = """\
Type a move, such as: {example}
It is for whoever is awaited. Put a name first to move for somebody else: "{name}: ...".
Tab completes a move, and the up arrow brings back earlier lines.
  moves [START]   what can be played now, or what can follow START
  board [WHAT]    the board as text, or one part of it
  status          who must decide what
  hint, odds      in Pandemic: the computer's move for you; what the next cards may bring
  campaign        in Legacy: the calendar, characters and story so far
  next [PLAYERS]  in Legacy: set up the next game, for the same players or these
  undo            take back the last move
  orders [ORDER]  list your standing orders, give one, or "orders cancel 1"
  try MOVES       play them on a copy, even before your turn
  queue MOVES     play them when your turn comes, if nothing that they name has changed
  note [TEXT]     add a note, or read your notes
  log             what has happened
  rules [TOPIC]   a rule, role, card or city
  me [SETTING]    when the game stops to ask, such as "me pauses always"
  quit            stop; with --db, the same command carries on later"""
COMMANDS = (
    "moves",
    "board",
    "hint",
    "odds",
    "campaign",
    "next",
    "undo",
    "orders",
    "try",
    "queue",
    "note",
    "log",
    "rules",
    "me",
    "status",
    "help",
    "quit",
)


def player(name: str) -> Caller:
    return Caller(f"terminal:{name}", name)


@dataclass(frozen=True)
class DealtFor:
    """Under one seed, each game of a campaign must still have cards of its own."""

    game: int
    source: Randomness

    def __call__(self, entry: int) -> Random:
        return self.source((self.game - 1) * MOST_MOVES + entry)


def _deal_for(referee: Referee, sitting: Sitting) -> None:
    if isinstance(sitting.game, HasCampaign):
        source = referee.randomness
        referee.randomness = DealtFor(sitting.id, source.source if isinstance(source, DealtFor) else source)


async def seated(
    referee: Referee, game: AnyGame, names: Sequence[str], options: Mapping[str, str], story: Path | None = None
) -> Sitting:
    """The game that this database has in progress, or a new one. `story` is a group's own campaign file."""
    lobbies, own = Lobbies(referee), read_campaign(game, story) if story else None
    async with referee.database.reading() as session:
        carried = await unfinished_at(session, TABLE.place, game)
    before = carried.last if carried else None
    if own and before:
        print(f"The saved campaign has its own copy of its story. To begin {story} afresh, give another --db.")
    with suppress(NoGame):
        last = await referee.sitting_at(TABLE.place)
        if last.status == Status.PLAYING:
            _must_match(last, game, names, options)
            print("Carrying on with the saved game.")
            _deal_for(referee, last)
            return last
        if last.result:
            print(f"The last game here is over. {last.result.summary}")
        if last.status == Status.LOBBY:  # left by a start that was interrupted
            await lobbies.cancel(player(last.host_name), last.id)
    if before:
        names, options = names or before.names, {**before.row.options, **options}
    if not names:
        raise Refusal("Name the players of a new game, as in --players Ana,Ben.")
    if own and not before:
        async with referee.database.transaction() as session:
            await keep_campaign(session, TABLE, game, own)
    return await _started(referee, game, names, options)


async def _started(referee: Referee, game: AnyGame, names: Sequence[str], options: Mapping[str, str]) -> Sitting:
    lobbies, first = Lobbies(referee), next(name for name in names if not _is_computer(game, name))
    host = player(first)
    lobby = await lobbies.open(host, TABLE, game, options)
    _deal_for(referee, lobby)
    for name in names:
        if _is_computer(game, name):
            await lobbies.add_computer(host, lobby.id)
        elif name != first:
            await lobbies.join(player(name), lobby.id)
    # The host was seated first, and now goes after any computers listed before them.
    ahead = names.index(first)
    return await lobbies.start(host, lobby.id, ",".join(map(seat_word, [*range(1, ahead + 1), 0])))


def _is_computer(game: AnyGame, name: str) -> bool:
    return isinstance(game, HasComputerPlayer) and bool(re.fullmatch(f"{COMPUTER.account}[0-9]?", squashed(name)))


def player_names(game: AnyGame, text: str, example: str = "--players Ana,Ben") -> list[str]:
    names = [seat_name(name, []) for name in text.replace(";", ",").split(",") if name.strip()]
    if len(names) not in game.players:
        raise Refusal(f"{game.title} takes {game.players[0]} to {game.players[-1]} players, as in {example}.")
    if all(_is_computer(game, name) for name in names):
        raise Refusal("Name at least one person. To watch the computer play alone, use simulate --strategy computer.")
    for at, name in enumerate(names):
        if _is_computer(game, name):
            names[at] = seat_name(COMPUTER.name, names[:at])
        elif seat_name(name, names[:at]) != name:
            raise Refusal(f"Two players are called {name}. Give each a different name.")
    return names


def _must_match(saved: Sitting, game: AnyGame, names: Sequence[str], options: Mapping[str, str]) -> None:
    same_names = not names or list(map(plain_words, names)) == list(map(plain_words, saved.names))
    if (
        saved.game is not game
        or not same_names
        or not options.items() <= with_defaults(saved.game.options, saved.row.options).items()
    ):
        chosen = ", ".join(f"{key}={value}" for key, value in saved.row.options.items())
        raise Refusal(
            f"That database has a game of {saved.game.name} in progress for {','.join(saved.names)} ({chosen}). "
            "Give the same to carry on, or another --db for a new game."
        )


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
                say(f"Refused: {refusal}{self._colon_hint(line)}")
            await desk.pass_on_tidings(self.referee, self.sitting)
            sys.stdout.flush()

    def _colon_hint(self, line: str) -> str:
        first = plain_words(line)[:1] if ":" not in line else []
        name = next((name for name in self.sitting.names if first and plain_words(name)[:1] == first), None)
        return f' To say who is moving, put a colon after the name: "{name}: ...".' if name else ""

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
        return [*moves.values(), *(Choice(word, "") for word in COMMANDS if line and word.startswith(line.lower()))]

    async def _obey(self, line: str) -> bool:
        """False once it is time to stop."""
        if not plain_words(line) or line.lstrip().startswith("#"):
            return True
        seat, said = speaker(self.sitting, line)
        callers = self._callers(seat)
        match plain_words(said):
            case ["quit" | "exit"]:
                return False
            case ["help"]:
                say(HELP.format(example=self.sitting.game.example, name=self.sitting.names[-1]))
            case ["status"]:
                await self._status()
            case ["board", *words]:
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
                topic = find_topic(self.sitting.game.topics_in(self.sitting.position), " ".join(words))
                say(f"{topic.title}\n{topic.text}")
            case ["moves", *words]:
                self._list_moves(callers, " ".join([*words, ""]))
            case ["me", *_]:
                await self._prefer(callers[0], said.strip()[2:])
            case ["orders" | "order" | "try" | "queue" | "note" | "notes" as command, *_]:
                rest = re.sub(r"^\W*\w+:?", "", said).strip()
                if moved := await desk.attend(self.referee, callers[0], self.sitting, command, rest, self.picture):
                    self._show(moved)
            case ["undo"]:
                self._show(await self._first_to_succeed(callers, None))
            case _:
                try:
                    self._show(await self._first_to_succeed(callers, line if seat in self.sitting.computers else said))
                except Unfinished as unfinished:
                    for awaited in self.sitting.decisions if seat is None else [seat]:
                        await self.referee.showing(self.sitting, awaited, unfinished.menu)
                    if not unfinished.menu.numbered:
                        raise
                    self._offer_numbers(unfinished.menu)
        return True

    async def _next_game(self, carried: TablesCampaign, players: str) -> None:
        last = self.sitting
        if last.status == Status.PLAYING:
            raise Refusal(f"This game is not over. {last.waiting_for}")
        if not carried.next_game:
            raise Refusal('The campaign is over. Type "campaign" for its story and score.')
        names = player_names(last.game, players, '"next Ana,Ben"') if players else last.names
        self.sitting = await _started(self.referee, last.game, names, last.row.options)
        await self._status()
        self._draw()

    def _offer_numbers(self, menu: Menu) -> None:
        say(f"{menu.question} Type a number.")
        for number, choice in enumerate(menu.choices, 1):
            say(f"{number:>4} {choice.label}{f' ({choice.detail})' * bool(choice.detail)}")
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
            say(f"\n{sitting.names[seat]}, {decision.headline}. {decision.detail}")
            for text in sitting.game.briefing(sitting.view(seat), sitting.names):
                say(f"  {text}")
            if menu := sitting.menu(seat):
                say(f"  Moves: {listed((choice.move for choice in menu.choices), 'or', most=16)}")
        if sitting.result and (carried := campaign_of(sitting)) and carried.next_game:
            say(f'Type "next" to set up {carried.next_game}. To change players, name them all: "next Ana,Ben".')

    def _draw(self, subject: Subject = "") -> None:
        if self.picture:
            files.write_picture(self.picture, self.sitting.game, self.sitting.position, self.sitting.names, subject)
