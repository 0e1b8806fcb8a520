"""Who may make each move and when, and making one."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import Any

from games.chance import Chance, RecordedShuffles
from games.interface import Choice, Menu, Names, Outcome, Unfinished, placeholder_names, seat_word
from games.move_parser import CONDITIONS, NEGATIONS, Argument, MoveParser
from games.pandemic import answers, team_plan
from games.pandemic import mover as movers
from games.pandemic.events import Effects, play_event
from games.pandemic.line_splitting import GOING, Splitter, skip_lead_in
from games.pandemic.mover import Plan
from games.pandemic.play import Play
from games.pandemic.position import Position, View, view_of
from games.pandemic.routes import Network
from games.pandemic.state import Asked, Request, S, State
from games.pandemic.turn import Steps, advance
from games.refusals import Ambiguous, NotNow, NotUnderstood
from games.text import listed
from games.vocabulary import Vocabulary

Mover = movers.Mover[Any]


@dataclass(frozen=True)
class Move:
    """A kind of move: its names, the function that parses it, and the decisions that it answers."""

    label: str
    read: Callable[[Mover], Plan]
    answers: tuple[Asked, ...]
    aliases: tuple[str, ...] = ()
    role: str = ""
    typed_only: bool = False
    """Stands for one of the other moves, and is in no menu."""
    unasked: Callable[[Mover], bool] = lambda _: False
    """Whether it can be made now with no action left, or with no decision open."""


ACTION = (Asked.TURN,)


@dataclass(frozen=True)
class Edition:
    """The moves, Events and steps of a turn that make up one game's rules."""

    play: type[Play[Any]]
    own_moves: Mapping[str, Move]
    """The moves that this game adds, in menu order."""
    effects: Effects
    steps: Steps
    revealing: tuple[str, ...]
    """The moves that show their player hidden cards."""
    network: type[Network]

    @cached_property
    def moves(self) -> dict[str, Move]:
        common = {
            "role": Move("Choose role", answers.role, (Asked.ROLE,)),
            "discard": Move("Discard", answers.discard, (Asked.DISCARD,)),
            "agree": Move("Agree", answers.agree, (Asked.CONSENT,), ("yes", "ok", "accept")),
            "refuse": Move("Refuse", answers.refuse, (Asked.CONSENT,), ("no", "decline")),
            "event": Move("Play Event", partial(play_event, self.effects), (), ("play", "use")),
            "carry-on": Move("Carry on", answers.carry_on, (Asked.PAUSE,), ("continue",)),
            "plan": Move("Plan", team_plan.read, (), typed_only=True, unasked=lambda mover: mover.state.at_rest),
            "end": Move("End turn", answers.end, ACTION, ("end my turn",)),
        }
        return {**self.own_moves, **common, **self.own_moves}

    @cached_property
    def words(self) -> Vocabulary:
        names = {word: (word.replace("-", " "), move.label, *move.aliases) for word, move in self.moves.items()}
        return Vocabulary("move", names)


VAGUE_ENDINGS = ("pass", "skip", "done", "draw", "finish", "finished", "stop", "wait", "nothing")
TASKS = {
    Asked.CONSENT: "agree or refuse",
    Asked.ORDER: "put the top cards back in order",
    Asked.ABSORB: "choose which token stops a cube",
    Asked.OUTBREAK: "choose which outbreak comes first",
    Asked.PATIENT: "choose which patient moves",
    Asked.FLEE: "choose where the patients flee",
    Asked.ROLE: "choose a role",
    Asked.START: "choose a starting city",
    Asked.PREVENT: "place the prevention token",
    Asked.MOBILIZE: "make a free move or stay",
    Asked.DISCARD: "discard down to {} cards",
    Asked.PAUSE: "play an Event or carry on",
    Asked.TURN: "take a turn",
    Asked.SCAR: "choose a scar",
    Asked.PROPOSAL: "settle the group's proposal",
}


def task_of(state: State, asked: Asked, seat: int) -> str:
    """Say what a decision asks of a player, such as "choose a role"."""
    return TASKS[asked].format(state.hand_limit(seat))


def waiting_for(state: State, names: Names) -> str:
    tasks: dict[str, list[str]] = {}
    for ask in state.open_asks:
        tasks.setdefault(task_of(state, ask.kind, ask.seat), []).append(names[ask.seat])
    return "We are waiting for " + listed(f"{listed(who)} to {task}" for task, who in tasks.items()) + "."


def _why_not_now(edition: Edition, mover: Mover, word: str) -> str | None:
    """Why this kind of move cannot be made now, whatever words follow it."""
    state, move = mover.state, edition.moves[word]
    asked = state.asked_of(mover.seat)
    if state.ending and (word == "event" or not state.asks):
        return "The game is over."
    if move.unasked(mover):
        return None
    if word == "event":
        if state.at_rest:
            return None
        when = "in the middle of a card or a move" if state.turn else "during set-up"
        return f"Events cannot be played {when}. {waiting_for(state, mover.names)}"
    if asked is None:
        turn = "It is not your turn. " if state.turn and state.active != mover.seat else "Not yet. "
        return turn + waiting_for(state, mover.names)
    if asked not in move.answers:
        if asked == Asked.TURN:
            return f'You cannot use "{word}" now. Take an action, or "end" your turn.'
        answering = [other for other, answer in edition.moves.items() if asked in answer.answers]
        if asked == Asked.PAUSE:
            answering.append("event")
        ways = listed((f'"{edition.words.labels[other]}"' for other in answering), "or")
        return f"First {task_of(state, asked, mover.seat)}, with {ways}."
    if move.role and move.role != mover.player.role:
        return f"Only the {mover.box.roles[move.role].name} can do that."
    if asked == Asked.TURN and word != "end" and not state.actions:
        return 'You have no actions left. Say "end" to draw your cards.'
    return None


def _possible_moves(edition: Edition, mover: Mover) -> list[str]:
    def leads_somewhere(word: str) -> bool:
        return not _why_not_now(edition, mover, word) and not MoveParser.dead_end(
            lambda: edition.moves[word].read(mover.fresh_copy())
        )

    return [word for word, move in edition.moves.items() if not move.typed_only and leads_somewhere(word)]


def _first_word(edition: Edition, mover: Mover) -> str:
    """Read which kind of move this is, or raise the refusal that helps most."""
    words, held = mover.words, mover.state.events_held(mover.seat)
    skip_lead_in(words)
    # A whole word wins, or "build h" would be the hospital and not Huesca.
    found, length = words.look(edition.words, exactly=True)
    if not found:
        found, length = words.look(edition.words)
    named_event, event_length = words.look(mover.box.event_words, exactly=True)
    if named_event and event_length >= length:
        # An Event's whole name will do by itself, but Purify Water is also what the rulebook calls an action.
        if event_length > length or (named_event[0] in held and _why_not_now(edition, mover, found[0])):
            return "event"
        if named_event[0] in held:
            name = mover.box.card_name(named_event[0]).lower()
            raise Ambiguous(f'Say "event {name}" for your Event card, or just "{found[0]}" for the action.')
    asked = mover.state.asked_of(mover.seat)
    if words.rest == ["pass"] and asked in (Asked.PAUSE, Asked.MOBILIZE):
        words.rest.clear()
        return "carry-on" if asked == Asked.PAUSE else "stay"
    if asked == Asked.ORDER and words.rest and not words.look(edition.words, exactly=True)[0]:
        return "order"
    if asked == Asked.ROLE and words.look(mover.box.role_words, exactly=True)[0]:
        return "role"
    if len(found) == 1:
        del words.rest[:length]
        return found[0]

    begun = [card for card in words.look(mover.box.event_words)[0] if card in held]
    if words.next_is(*GOING) and not begun:
        del words.rest[0]
        return "go"

    if not (possible := _possible_moves(edition, mover)) and (found or words.at_end):
        raise NotNow(_why_not_now(edition, mover, "end"))
    if words.at_end:
        raise words.asking(Argument("What will you do?", edition.words, among=possible))
    if found:
        timely = [word for word in found if not _why_not_now(edition, mover, word)]
        raise edition.words.ambiguous(words.rest[:length], timely if len(timely) > 1 else found)
    if begun:
        action = ' For an ordinary move, say "go".' if words.next_is(*GOING) else ""
        raise Ambiguous(f'To play {mover.box.card_name(begun[0])}, put "event" first.{action}')
    if cities := words.look(mover.box.city_words, exactly=True)[0]:
        word = "go" if asked in (Asked.TURN, Asked.MOBILIZE) else next(iter(possible), "go")
        raise NotUnderstood(f'Say what to do with {mover.box.card_name(cities[0])}, as in "{word} {cities[0]}".')
    no_ending = _why_not_now(edition, mover, "end")
    if words.next_is(*VAGUE_ENDINGS):  # too vague to draw cards on
        advice = no_ending or 'To finish your turn and draw, say "end".'
        raise NotUnderstood(f'I know no move "{words.rest[0]}". {advice}', suggestion="end")
    if words.next_is(*NEGATIONS, *CONDITIONS) and (hedge := words.hedge()):
        raise hedge
    unknown = edition.words.unknown(words.rest, possible)
    raise NotUnderstood(f"{unknown} {no_ending}", suggestion=unknown.suggestion) if asked is None else unknown


def _read(edition: Edition, mover: Mover) -> tuple[str, Plan]:
    word = _first_word(edition, mover)
    if objection := _why_not_now(edition, mover, word):
        raise NotNow(objection)
    mover.words.said.append(word)
    plan = edition.moves[word].read(mover)
    mover.words.finish()
    return word, plan


def split_moves(edition: Edition, position: Position[S], text: str, names: Names) -> list[str]:
    """Split a line such as "go cuenca and treat twice" into its moves."""
    players = Vocabulary("player", {seat_word(seat): (name,) for seat, name in enumerate(names)})
    return Splitter(edition.words, position.state.box, players).split(text)


def _requested(edition: Edition, view: View[Any], request: Request, names: Names) -> tuple[str, Plan]:
    """Read a waiting move again, as things stood before it needed consent."""
    state = replace(view.state, asks=[ask for ask in view.state.asks if ask.kind != Asked.CONSENT])
    return _read(edition, Mover(replace(view, state=state), request.seat, names, MoveParser(request.move)))


def would_lose_a_card(edition: Edition, position: Position[S], seat: int) -> bool:
    """Whether the move that waits for consent would take a card from this seat's hand."""
    request, names = position.state.request, placeholder_names(len(position.state.players))
    assert request
    _, plan = _requested(edition, view_of(position, None), request, names)
    plan.carry_out(play := edition.play(position, RecordedShuffles([])))
    return not set(position.state.players[seat].hand) <= set(play.state.players[seat].hand)


def make_move(
    edition: Edition, position: Position[S], seat: int, text: str, names: Names, chance: Chance
) -> Outcome[Position[S]]:
    """Play a move, or ask for the consent that it needs, and go on to the next decision."""
    mover = Mover(view_of(position, seat), seat, names, MoveParser(text))
    word, plan = _read(edition, mover)
    play = edition.play(position, chance)
    state = play.state
    if others := sorted(set(plan.affects) - {seat}):
        state.request = Request(seat, mover.words.move, plan.wish)
        play.ask(Asked.CONSENT, others)
    else:
        _carry_out(play, seat, word, plan)
        if (request := state.request) and not any(ask.kind == Asked.CONSENT for ask in state.asks):
            state.request = None
            _carry_out(play, request.seat, *_requested(edition, view_of(position, None), request, names))
    advance(edition.steps, play)
    return play.outcome(mover.words.move)


def rehearse(
    edition: Edition, position: Position[S], seat: int, text: str, names: Names, *, for_menu: bool = False
) -> tuple[str, Play[S]]:
    """Play a move with consent assumed and no card turned after it. Returns its first word and the play.

    With `for_menu`, it raises Unfinished if a menu would ask about any optional words.
    """
    word, plan = _read(edition, Mover(view_of(position, seat), seat, names, MoveParser(text, for_menu=for_menu)))
    return word, rehearse_plan(edition, position, seat, word, plan)


def rehearse_plan(edition: Edition, position: Position[S], seat: int, word: str, plan: Plan) -> Play[S]:
    """Do as `rehearse` does, with a move that has been read already."""
    _carry_out(play := edition.play(position, RecordedShuffles([])), seat, word, plan)
    return play


def kind_of(edition: Edition, position: Position[S], seat: int, text: str, names: Names) -> str:
    """Return a move's first word as the notation spells it, without reading the rest."""
    return _first_word(edition, Mover(view_of(position, seat), seat, names, MoveParser(text)))


def _carry_out(play: Play[Any], seat: int, word: str, plan: Plan) -> None:
    asked = play.state.asked_of(seat)
    if asked and word != "event" and not plan.aside:
        play.answered(asked, seat)
        if asked == Asked.TURN and word != "end":
            play.state.actions -= plan.actions
            play.ask(Asked.TURN, [seat])
    plan.carry_out(play)
    if not play.state.ending:
        play.after_a_move()


def menu(edition: Edition, view: View[Any], seat: int, so_far: str, names: Names) -> Menu | None:
    """Return the choices that continue the move `so_far`, or None if it is complete."""
    mover = Mover(view, seat, names, MoveParser(so_far, for_menu=True))
    if not mover.words.rest:
        possible = _possible_moves(edition, mover)
        # Where a decision has one kind of answer, naming the kind would be a wasted tap.
        if len(possible) == 1 and possible != ["event"] and (inner := menu(edition, view, seat, possible[0], names)):
            return replace(inner, so_far="")
        choices = tuple(
            Choice(word, edition.moves[word].label, closes_undo=_closes_undo(edition, view, word)) for word in possible
        )
        return Menu("What will you do?", choices)
    try:
        _read(edition, mover)
    except Unfinished as unfinished:
        choices = tuple(
            replace(one, closes_undo=_closes_undo(edition, view, one.move)) for one in unfinished.menu.choices
        )
        return replace(unfinished.menu, choices=choices)
    return None


def _closes_undo(edition: Edition, view: View[Any], move: str) -> bool:
    """Whether a move may reveal a card. Once the actions are over, any answer may let the next be turned."""
    state = view.state
    return move.startswith(("end", *edition.revealing)) or bool(state.steps or state.spread or state.pause)
