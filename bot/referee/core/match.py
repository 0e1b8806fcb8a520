"""One game as it stands, with the people at it."""

from collections.abc import Iterable
from functools import cached_property
from typing import Any

from bot.referee.core.caller import COMPUTER, Caller
from bot.referee.tables.pace import Pace
from bot.referee.users.notification_settings import NotificationSettings
from games.capabilities import Advice, AsksFirst, HasComputerPlayer, HasOdds, LooksAhead, OddsReport
from games.checkpoints import checkpoint
from games.interface import AnyGame, Decision, Menu, Preferences, Result, Subject, Unfinished, seat_word
from games.options import with_defaults
from games.refusals import Refusal, Remedy
from games.registry import GAMES
from games.text import listed
from games.vocabulary import Vocabulary
from storage.announcements import PersonRef
from storage.database import dump_json
from storage.games import GameRow, Lock, Status

IMPORTED = "imported"
"""Among a lobby's options, how far its imported game has got."""
NOTHING_PLAYED = "That button is from an earlier moment, so nothing was played."
PAUSED = "The game is paused. The players can vote to resume it, or a moderator can."
PAUSED_BY_MODERATOR = "The game is paused by a moderator, and only a moderator can resume it."
NOT_RUNNING = {
    Status.LOBBY: "The game has not started yet.",
    Status.FINISHED: "This game is over.",
    Status.CANCELLED: "This game was cancelled.",
    Status.VOID: "This game was declared void.",
    Status.EXPIRED: "This lobby expired before the game began.",
}
READ_BY_THE_RULES = ("entries", "kind", "status", "seats", "options", "position")
"""The fields of a game's row on which the attributes of `Match` in `WORKED_OUT` depend."""
WORKED_OUT = ("position", "position_text", "decisions", "computers", "lent", "_menus", "_warnings")


class Outdated(Refusal):
    """A button or reply answers something that is no longer being asked."""


class Match:
    """A read-only snapshot of one game: its stored row, its rules, and who must decide what.

    Seats are numbered from 0. To change a game, use `Referee.updating`.
    """

    def __init__(self, row: GameRow) -> None:
        self.row = row
        self.id = row.id
        self.status = row.status
        self.table = row.table
        self.seats = row.seats
        self.paused = row.paused
        self.clocks = row.waits
        """Of the awaited seats, as they were when the game was loaded."""
        self.entry_count = row.entries
        """The length of the log. Every move and undo adds to it, so it shows whether the game has moved on."""
        self.game: AnyGame = GAMES[row.kind]
        self.names = [seat.name for seat in row.seats]
        self.imported = row.options.get(IMPORTED)
        self.pace = Pace.of(row.pace)
        self._menus: dict[tuple[int, str], Menu | None] = {}
        self._warnings: dict[tuple[int, str], Unfinished | None] = {}

    def reuse(self, earlier: "Match") -> bool:
        """Take over what another snapshot has worked out by the rules, and return True, if that still holds."""
        if holds := all(getattr(self.row, one) == getattr(earlier.row, one) for one in READ_BY_THE_RULES):
            known = vars(earlier)
            vars(self).update((name, known[name]) for name in WORKED_OUT if name in known)
        return holds

    @cached_property
    def position(self) -> Any:
        """The game's state, hidden cards included. Raises a Refusal if the game has not started."""
        if self.row.position is None:
            raise Refusal(NOT_RUNNING[self.status])
        return self.game.from_json(self.row.position)

    @cached_property
    def position_text(self) -> str:
        """The stored position as JSON, for use as a key. It holds hidden cards."""
        return dump_json(self.row.position)

    @cached_property
    def decisions(self) -> dict[int, Decision]:
        """What each awaited seat must decide."""
        if self.status != Status.PLAYING:
            return {}
        # The computer lets people decide first, so while any are awaited it is not.
        every = self.game.decisions(self.position, self.names)
        people = [decision for decision in every if decision.seat not in self.computers]
        return {decision.seat: decision for decision in people or every}

    @cached_property
    def lent(self) -> list[int]:
        """The computer's seats that have nothing to decide. Any player may make a move out of turn for them."""
        if self.status != Status.PLAYING or not self.computers:
            return []
        asked = {decision.seat for decision in self.game.decisions(self.position, self.names)}
        return [seat for seat in self.computers if seat not in asked]

    @cached_property
    def computers(self) -> list[int]:
        """The seats that the computer plays, including as a caretaker. Empty if the game has no computer player."""
        unplayed = [at for at in range(len(self.names)) if at not in self.people]
        return unplayed if isinstance(self.game, HasComputerPlayer) else []

    @cached_property
    def people(self) -> list[int]:
        """The seats that a person is playing."""
        return [at for at, seat in enumerate(self.seats) if self.has_person(at) and not seat.caretaker]

    def has_person(self, seat: int) -> bool:
        """Return whether a person holds this seat, even if a caretaker is playing it for them."""
        return bool(self.seats[seat].person) and COMPUTER.account not in self.seats[seat].accounts

    @property
    def up_next(self) -> int | None:
        """The seat whose turn comes next, if its player asked to be told and is not awaited already."""
        if not (isinstance(self.game, LooksAhead) and any(one.occasion for one in self.decisions.values())):
            return None
        wanting = [seat for seat in self.people if self.notification_settings(seat).told_when_next]
        seat = self.game.up_next(self.position) if wanting else None
        awaited = {self.seats[one].person for one in self.decisions}
        return seat if seat is not None and seat in wanting and self.seats[seat].person not in awaited else None

    def notification_settings(self, seat: int) -> NotificationSettings:
        return NotificationSettings.of(self.seats[seat].notification_settings)

    def is_resting(self, seat: int, now: int) -> bool:
        """Return whether this seat's player is away or in their quiet hours."""
        return self.notification_settings(seat).reachable_at(now) > now

    def takes_mail(self, seat: int) -> bool:
        """Return whether this seat's turns are sent by mail."""
        wanted = self.has_only_mail(seat) or self.notification_settings(seat).mail != "off"
        return bool(self.seats[seat].mailbox) and wanted

    def takes_direct_messages(self, seat: int) -> bool:
        """Return whether this seat's player is told of their turn in private, and not pinged in the channel."""
        return self.notification_settings(seat).privately and not self.has_only_mail(seat)

    def reminded_by_mail(self, seat: int) -> bool:
        wanted = self.has_only_mail(seat) or self.notification_settings(seat).where == "email"
        return bool(self.seats[seat].mailbox) and wanted

    def has_only_mail(self, seat: int) -> bool:
        """Return whether mail is the only way to reach this seat's player at this table."""
        return self.seats[seat].mail_only or not self.table.destination

    def who(self, seat: int) -> PersonRef:
        """Return a seat's player as an announcement names them."""
        return PersonRef(self.seats[seat].person, self.names[seat])

    def seat_called(self, name: str) -> int:
        """Return the seat that a typed name means, or raise a Refusal."""
        words = [seat_word(seat) for seat in range(len(self.names))]
        return words.index(Vocabulary("player", dict(zip(words, zip(self.names), strict=True))).find(name))

    @property
    def preferences(self) -> list[Preferences]:
        game = self.game
        return [
            game.computer_preferences
            if at in self.computers and isinstance(game, HasComputerPlayer)
            else with_defaults(game.preferences, seat.preferences)
            for at, seat in enumerate(self.seats)
        ]

    def hint(self, seats: Iterable[int]) -> tuple[int, Advice]:
        """Return the computer's advice for the first awaited one of these seats. Call it off the event loop."""
        if not isinstance(self.game, HasComputerPlayer):
            raise Refusal(f"I have no computer player for {self.game.title}, so I give no hints in it.")
        seat = next((seat for seat in seats if seat in self.decisions), None)
        if seat is None:
            raise Refusal(f"You have nothing to decide now, so there is no hint. {self.waiting_for}")
        return seat, self.game.advice(self.view(seat))

    def odds(self) -> OddsReport:
        if not isinstance(self.game, HasOdds):
            raise Refusal(f"{self.game.title} leaves nothing to chance, so it has no odds.")
        self.require_running()
        return self.game.odds(self.view(), self.row.options)

    @property
    def result(self) -> Result | None:
        return self.game.result(self.position, self.names) if self.status == Status.FINISHED else None

    @property
    def stage(self) -> str:
        return self.game.stage(self.position)

    @property
    def title(self) -> str:
        """The game's title, after any name that its players have given it. It is plain text."""
        return f"{self.row.name} ({self.game.title})" if self.row.name else self.game.title

    @property
    def host_name(self) -> str:
        return next((seat.name for seat in self.seats if seat.person == self.row.host), "the host")

    def decision_id(self, seat: int) -> str | None:
        """Return an id for the seat's open decision, or None if it has none.

        It includes the number of undos, since a game may use the same key again after one.
        """
        return f"{self.row.undos}.{self.decisions[seat].key}" if seat in self.decisions else None

    def seats_of(self, caller: Caller) -> list[int]:
        """Return the caller's seats, awaited ones first."""
        return self.awaited_first(at for at, seat in enumerate(self.seats) if caller.account in seat.accounts)

    def awaited_first(self, seats: Iterable[int]) -> list[int]:
        return sorted(seats, key=lambda seat: seat not in self.decisions)

    def is_host(self, caller: Caller) -> bool:
        return any(self.seats[seat].person == self.row.host for seat in self.seats_of(caller))

    @property
    def why_paused(self) -> str:
        """A sentence that says that the game is paused, and who can resume it."""
        return PAUSED_BY_MODERATOR if Lock.PAUSE in self.row.locks else PAUSED

    def require_running(self) -> None:
        if self.status != Status.PLAYING:
            raise Refusal(NOT_RUNNING[self.status])

    def playing_seats(self, caller: Caller) -> list[int]:
        """Return the seats that the caller is playing in a running game, or raise a Refusal."""
        self.require_running()
        if not (seats := self.seats_of(caller)):
            raise Refusal(f"You have no seat in this game, which {listed(self.names)} are playing. You can watch.")
        if not (playing := [seat for seat in seats if seat in self.people]):
            raise Refusal("A caretaker is playing your seat.", remedy=Remedy("take it back", "seat"))
        return playing

    def moving_seats(self, caller: Caller) -> list[int]:
        """Return `playing_seats`, but refuse while the game is paused."""
        seats = self.playing_seats(caller)
        if self.paused:
            raise Refusal(self.why_paused)
        return seats

    def answering(self, caller: Caller, decision: str | None, seat: int | None) -> list[int]:
        """Return the caller's seats that a button answers for. With no decision, it is a move out of turn."""
        seats = [own for own in self.moving_seats(caller) if seat in (None, own)]
        seats += [lent for lent in self.lent if (lent, None) == (seat, decision)]
        if not seats:
            raise Refusal("That button is for another player's seat.")
        if asked := [own for own in seats if decision in (None, self.decision_id(own))]:
            return asked
        if seat is None and any(self.decision_id(other) == decision for other in self.decisions):
            raise Refusal(f"That question is not waiting for you. {self.waiting_for}")
        raise Outdated(NOTHING_PLAYED)

    def view(self, seat: int | None = None) -> Any:
        """Return what this seat may see or, with no seat, what everybody may."""
        return self.game.view(self.position, seat)

    def warning(self, seat: int, move: str) -> Unfinished | None:
        """Return the question to ask a person before playing this move, if it needs one."""
        if not (move and isinstance(self.game, AsksFirst)):
            return None
        if (seat, move) not in self._warnings:
            self._warnings[seat, move] = self.game.warning(self.position, seat, move, self.names, self.row.options)
        return self._warnings[seat, move]

    def menu(self, seat: int, so_far: str = "") -> Menu | None:
        """Return the choices that follow a half-made move, or None if it is whole. It can be slow: see `jobs`."""
        if (seat, so_far) not in self._menus:
            checkpoint()
            warning = self.warning(seat, so_far)
            self._menus[seat, so_far] = warning.menu if warning else self.game.menu(self.view(seat), so_far, self.names)
        return self._menus[seat, so_far]

    @property
    def picture(self) -> Subject:
        return self.game.picture(self.view())

    def first_menu(self, seat: int) -> Menu | None:
        """Return the seat's opening choices, or None if it can do nothing now."""
        menu = self.menu(seat) if self.status == Status.PLAYING and not self.paused else None
        return menu if menu and menu.choices else None

    @property
    def waiting_for(self) -> str:
        """A sentence that says whom the game is waiting for, or why it waits for nobody."""
        if self.paused and self.status == Status.PLAYING:
            return self.why_paused
        tasks: dict[str, list[str]] = {}
        for decision in self.decisions.values():
            tasks.setdefault(decision.task, []).append(self.names[decision.seat])
        if not tasks:
            return self.result.summary if self.result else NOT_RUNNING[self.status]
        return f"Waiting for {listed(f'{listed(who)} to {task}' for task, who in tasks.items())}."
