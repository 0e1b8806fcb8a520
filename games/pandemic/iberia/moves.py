"""The list of moves, who may make each and when, and making one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from games.chance import Chance
from games.interface import Choice, Menu, Names, Outcome, Unfinished
from games.pandemic.iberia import actions, answers, events, travel
from games.pandemic.iberia.cards import ROLES, card_name
from games.pandemic.iberia.mover import CITY_WORDS, EVENT_WORDS, Mover, Plan
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.position import Position, View, view_of
from games.pandemic.iberia.state import Asked, Request, State
from games.pandemic.iberia.turn import settle
from games.prose import listed
from games.reader import Blank, Reader
from games.refusals import Ambiguous, NotNow, NotUnderstood
from games.vocabulary import Vocabulary


@dataclass(frozen=True)
class Move:
    label: str
    read: Callable[[Mover], Plan]
    answers: tuple[Asked, ...]
    aliases: tuple[str, ...] = ()
    role: str = ""
    typed_only: bool = False
    """Stands for one of the other moves, and is in no menu."""


ACTION = (Asked.TURN,)
JOURNEY = (Asked.TURN, Asked.MOBILIZE)

# In menu order.
MOVES = {
    "treat": Move("Treat", actions.treat, ACTION, ("treat disease",)),
    "research": Move("Research", actions.research, ACTION, ("cure", "research disease")),
    "carriage": Move("Carriage", travel.carriage, JOURNEY, ("drive", "walk", "move by carriage", "go by carriage")),
    "train": Move("Train", travel.train, JOURNEY, ("move by train", "go by train")),
    "ship": Move("Ship", travel.ship, JOURNEY, ("sail", "boat", "move by ship", "go by ship")),
    "go": Move("Go", travel.go, JOURNEY, ("move", "goto"), typed_only=True),
    "railroad": Move(
        "Railroad",
        actions.railroad,
        ACTION,
        ("rail", "railway", "build", "build railroad", "build a railroad", "build rail"),
    ),
    "hospital": Move("Hospital", actions.hospital, ACTION, ("build hospital", "build a hospital")),
    "purify": Move("Purify", actions.purify, ACTION, ("purify water",)),
    "give": Move("Give card", actions.give, ACTION),
    "share": Move("Share", actions.share, ACTION, ("share knowledge",), typed_only=True),
    "take": Move("Take card", actions.take, ACTION),
    "irrigate": Move("Irrigate", actions.irrigate, ACTION, role="agronomist"),
    "swap": Move("Swap card", actions.swap, ACTION, ("exchange",), role="politician"),
    "peek": Move("Peek", actions.peek, ACTION, ("look",), role="scientist"),
    "role": Move("Choose role", answers.role, (Asked.ROLE,)),
    "start": Move("Start", answers.start, (Asked.START,)),
    "prevent": Move("Prevent", answers.prevent, (Asked.PREVENT,), ("protect", "prevention")),
    "stay": Move("Stay", answers.stay, (Asked.MOBILIZE,)),
    "discard": Move("Discard", answers.discard, (Asked.DISCARD,)),
    "order": Move("Order", answers.order, (Asked.ORDER,), ("reorder",)),
    "absorb": Move("Absorb", answers.absorb, (Asked.ABSORB,)),
    "outbreak": Move("Outbreak", answers.outbreak, (Asked.OUTBREAK,)),
    "agree": Move("Agree", answers.agree, (Asked.CONSENT,), ("yes", "ok", "accept")),
    "refuse": Move("Refuse", answers.refuse, (Asked.CONSENT,), ("no", "decline")),
    "event": Move("Play Event", events.event, (), ("play",)),
    "carry-on": Move("Carry on", answers.carry_on, (Asked.PAUSE,), ("continue",)),
    "end": Move("End turn", answers.end, ACTION, ("end my turn",)),
}
MOVE_WORDS = Vocabulary("move", {word: (word, move.label, *move.aliases) for word, move in MOVES.items()})

TASKS = {
    Asked.CONSENT: "agree or refuse",
    Asked.ORDER: "put the top Player cards back in order",
    Asked.ABSORB: "choose which token stops a cube",
    Asked.OUTBREAK: "choose which outbreak comes first",
    Asked.ROLE: "choose a role",
    Asked.START: "choose a starting city",
    Asked.PREVENT: "place the prevention token",
    Asked.MOBILIZE: "make a free move or stay",
    Asked.DISCARD: "discard down to 7 cards",
    Asked.PAUSE: "play an Event or carry on",
    Asked.TURN: "take their turn",
}


def waiting_for(state: State, names: Names) -> str:
    tasks: dict[Asked, list[str]] = {}
    for ask in state.open_asks:
        tasks.setdefault(ask.kind, []).append(names[ask.seat])
    return "We are waiting for " + listed(f"{listed(who)} to {TASKS[kind]}" for kind, who in tasks.items()) + "."


def _out_of_place(mover: Mover, word: str) -> str | None:
    """Why this kind of move cannot be made now, whatever words follow it."""
    state, move = mover.state, MOVES[word]
    asked = state.asked_of(mover.seat)
    if state.ending:
        return "The game is over."
    if word == "event":
        if state.at_rest:
            return None
        when = "while a card or a move is half resolved" if state.turn else "during set-up"
        return f"Events cannot be played {when}. {waiting_for(state, mover.names)}"
    if asked is None:
        turn = "It is not your turn. " if state.turn and state.active != mover.seat else "Not yet. "
        return turn + waiting_for(state, mover.names)
    if asked not in move.answers:
        if asked == Asked.TURN:
            return f'Nothing calls for "{word}" now. Take an action, or "end" your turn.'
        ways = listed((f'"{other}"' for other, answer in MOVES.items() if asked in answer.answers), "or")
        return f"First {TASKS[asked]}, with {ways}."
    if move.role and move.role != mover.player.role:
        return f"Only the {ROLES[move.role].name} can do that."
    if asked == Asked.TURN and word != "end" and not state.actions:
        return 'You have no actions left. "end" draws your cards.'
    return None


def _possible(mover: Mover) -> list[str]:
    def leads_somewhere(word: str) -> bool:
        trial = Mover(mover.view, mover.seat, mover.names, Reader(""))
        return not _out_of_place(mover, word) and not Reader.dead_end(lambda: MOVES[word].read(trial))

    return [word for word, move in MOVES.items() if not move.typed_only and leads_somewhere(word)]


def _first_word(mover: Mover) -> str:
    words = mover.words
    # A whole word wins, or "build h" would be the hospital and not Huesca.
    found, length = words.look(MOVE_WORDS, exactly=True)
    if not found:
        found, length = words.look(MOVE_WORDS)
    named_event, event_length = words.look(EVENT_WORDS, exactly=True)
    if named_event and event_length >= length:
        # An Event's whole name will do by itself, but Purify Water is also what the rulebook calls an action.
        if event_length > length or (named_event[0] in mover.hand and _out_of_place(mover, found[0])):
            return "event"
        if named_event[0] in mover.hand:
            raise Ambiguous('Say "event purify water" for your Event card, or just "purify" for the action.')
    asked = mover.state.asked_of(mover.seat)
    if words.rest == ["pass"] and asked in (Asked.PAUSE, Asked.MOBILIZE):
        words.rest.clear()
        return "carry-on" if asked == Asked.PAUSE else "stay"
    if len(found) == 1:
        del words.rest[:length]
        return found[0]

    if not (possible := _possible(mover)) and (found or words.at_end):
        raise NotNow(_out_of_place(mover, "end"))
    if words.at_end:
        raise words.asking(Blank("What will you do?", MOVE_WORDS, among=possible))
    if found:
        timely = [word for word in found if not _out_of_place(mover, word)]
        raise MOVE_WORDS.ambiguous(words.rest[:length], timely if len(timely) > 1 else found)
    if begun := [card for card in words.look(EVENT_WORDS)[0] if card in mover.hand]:
        raise Ambiguous(f'To play {card_name(begun[0])}, put "event" first.')
    if cities := words.look(CITY_WORDS, exactly=True)[0]:
        word = "go" if "carriage" in possible else next(iter(possible), "go")
        raise NotUnderstood(f'Say what to do with {card_name(cities[0])}, as in "{word} {cities[0]}".')
    raise MOVE_WORDS.unknown(words.rest, possible)


def _read(mover: Mover) -> tuple[str, Plan]:
    word = _first_word(mover)
    if objection := _out_of_place(mover, word):
        raise NotNow(objection)
    mover.words.said.append(word)
    plan = MOVES[word].read(mover)
    mover.words.finish()
    return word, plan


def _requested(view: View, request: Request, names: Names) -> tuple[str, Plan]:
    """Read a waiting move again, as things stood before it needed consent."""
    state = replace(view.state, asks=[ask for ask in view.state.asks if ask.kind != Asked.CONSENT])
    return _read(Mover(replace(view, state=state), request.seat, names, Reader(request.move)))


def make_move(position: Position, seat: int, text: str, names: Names, chance: Chance) -> Outcome[Position]:
    mover = Mover(view_of(position, seat), seat, names, Reader(text))
    word, plan = _read(mover)
    play = Play(position, chance)
    state = play.state
    if others := sorted(set(plan.affects) - {seat}):
        state.request = Request(seat, mover.words.move, plan.wish)
        play.ask(Asked.CONSENT, others)
    else:
        _carry_out(play, seat, word, plan)
        if (request := state.request) and not any(ask.kind == Asked.CONSENT for ask in state.asks):
            state.request = None
            _carry_out(play, request.seat, *_requested(view_of(position, None), request, names))
    settle(play)
    return play.outcome(mover.words.move)


def _carry_out(play: Play, seat: int, word: str, plan: Plan) -> None:
    asked = play.state.asked_of(seat)
    if asked and word != "event":
        play.answered(asked, seat)
        if asked == Asked.TURN and word != "end":
            play.state.actions -= 1
            play.ask(Asked.TURN, [seat])
    plan.carry_out(play)


def menu(view: View, seat: int, so_far: str, names: Names) -> Menu | None:
    mover = Mover(view, seat, names, Reader(so_far, for_menu=True))
    if not mover.words.rest:
        possible = _possible(mover)
        # Where a decision has one kind of answer, naming the kind would be a wasted tap.
        if len(possible) == 1 and possible != ["event"] and (inner := menu(view, seat, possible[0], names)):
            return replace(inner, so_far="")
        choices = tuple(Choice(word, MOVES[word].label, closes_undo=_closes_undo(view, word)) for word in possible)
        return Menu("What will you do?", choices)
    try:
        _read(mover)
    except Unfinished as unfinished:
        closes = _closes_undo(view, mover.words.said[0]) if mover.words.said else False
        choices = tuple(replace(choice, closes_undo=closes) for choice in unfinished.menu.choices)
        return replace(unfinished.menu, choices=choices)
    return None


def _closes_undo(view: View, word: str) -> bool:
    """Once the actions are over, any answer may be the one that lets the next card be turned."""
    state = view.state
    return word in ("end", "peek") or bool(state.steps or state.spread or state.pause)
