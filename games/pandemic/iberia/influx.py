"""Playing out the patients' step, and the moves that answer its questions."""

from games.move_parser import Argument, MoveParser
from games.pandemic.board import FULL_CITY
from games.pandemic.chain import Step
from games.pandemic.iberia import patients
from games.pandemic.iberia.board import LINKED
from games.pandemic.iberia.cards import CITY_WORDS, COLOUR_WORDS, card_name
from games.pandemic.iberia.chain import Chain
from games.pandemic.iberia.overrun import OVERRUN
from games.pandemic.iberia.patients import Patient
from games.pandemic.iberia.play import Mover, Play
from games.pandemic.iberia.spread import take_step
from games.pandemic.mover import Plan
from games.pandemic.state import Asked
from games.refusals import Ambiguous, IllegalMove
from games.text import listed
from games.vocabulary import Vocabulary

AFTER_PATIENTS = "after the patients have moved"
COUNTS = Vocabulary(
    "number", {"1": ("one",), "2": ("two",), "3": ("three",), "4": ("four", "all 4", "all four"), "all": ("rest",)}
)
ORDINALS = ("first", "second", "third", "last")


def open_hospitals(play: Play) -> None:
    state = play.state
    state.admitting = [colour for colour in sorted(state.hospitals) if patients.nearest_patients(state, colour)]
    if state.admitting:
        state.steps[:0] = ["next patient", AFTER_PATIENTS]


def next_patient(play: Play) -> None:
    """Move the next patient, or ask the active player if the choice is theirs."""
    state = play.state
    if not (able := patients.choices(state)):
        return
    state.steps.insert(0, "next patient")
    if only := patients.harmless(state, able):
        _move(play, only)
    else:
        play.ask(Asked.PATIENT, [state.active])


def _move(play: Play, patient: Patient) -> None:
    state, (colour, start, end) = play.state, patient
    patients.move(state, patient)
    state.admitting.remove(colour)
    play.mark("patient", end)
    now, hospital = OVERRUN if state.spread else state.cubes[colour][end], state.hospitals[colour]
    play.log("patient", colour=colour, start=start, city=end, now=now, hospital=hospital)


def described(able: list[Patient]) -> str:
    starts = dict.fromkeys((one.colour, one.start) for one in able)
    return "; or ".join(
        f"{colour} from {card_name(start)} to "
        + listed((card_name(one.end) for one in able if (one.colour, one.start) == (colour, start)), "or", most=5)
        for colour, start in starts
    )


def patient(mover: Mover) -> Plan:
    words, able = mover.words, patients.choices(mover.state)
    rule = f"The patient to move is {described(able)}."
    if named := words.look(COLOUR_WORDS, exactly=True, before="a|the")[0]:
        words.skip(COLOUR_WORDS, before="a|the", after="cube|patient")
        if not (able := [one for one in able if one.colour in named]):
            raise IllegalMove(rule)

    starts = list(dict.fromkeys(one.start for one in able))
    arg = mover.city_among("Which city's patient moves?", starts, rule).led_by("from|in")
    # Where only one cube can move, its destination says it all.
    if len(starts) == 1 and starts[0] not in words.look(arg)[0] and not words.next_is("from", "in"):
        start = words.accept(arg, starts[0])
    else:
        start = words.pick(arg)
    colours = {one.colour for one in able if one.start == start}
    colour = mover.pick_colour(Argument("Of which colour?", COLOUR_WORDS, lambda c: None if c in colours else rule))
    ends = [one.end for one in able if (one.colour, one.start) == (colour, start)]
    end = words.pick_or_assume(mover.city_among("To which city?", ends, rule).led_by("to|into"))
    return Plan(lambda play: _move(play, Patient(colour, start, end)))


def _count(words: MoveParser, left: int) -> int | None:
    if not (found := words.look(COUNTS, exactly=True)[0]):
        return None
    words.skip(COUNTS, after="cube|cubes")
    count = left if found == ["all"] else int(found[0])
    if count > left:
        raise IllegalMove(f"Only {OVERRUN} cubes flee in all.")
    return count


def flee(mover: Mover) -> Plan:
    words, chain = mover.words, Chain.on(mover.state)
    hospital, colour = chain.overrun, chain.spread.colour
    linked = LINKED[hospital]
    rule = f"Patients flee from {card_name(hospital)} to {listed(map(card_name, linked), 'or')}."
    flight: list[str] = []

    def prospect(city: str) -> str:
        there = chain.cubes.get(city, 0) + flight.count(city)
        if city in chain.spread.burst or there > FULL_CITY:
            return "already has an outbreak, so the cube returns to the supply"
        return f"{there} {colour}" + (": one more causes an outbreak" if there == FULL_CITY else "")

    if words.next_is("from"):
        words.skip(CITY_WORDS, hospital, before="from")
    counts_first = bool(words.look(COUNTS, exactly=True)[0])
    counts_after = False
    while left := OVERRUN - len(flight):
        words.take("and the" if flight else "")
        count = _count(words, left)
        question = f"Where does the {ORDINALS[len(flight)]} cube flee?"
        arg = Argument(question, CITY_WORDS, lambda city: None if city in linked else rule, "", prospect, linked)
        city = words.pick(arg.led_by("to|into"))
        # In "toledo and 3 to cuenca", the 3 is not Toledo's.
        if not (count or counts_first or words.next_is("and") or "to" in words.rest[1:3]):
            count = _count(words, left)
            if counts_after and not count:
                raise Ambiguous('Put each number before its city, as in "flee 1 toledo 3 cuenca".')
            counts_after |= bool(count)
        more = [city] * ((count or 1) - 1)
        words.said += more
        flight += [city, *more]
    if words.sees(CITY_WORDS, before="and to") or words.look(COUNTS, exactly=True, before="and")[0]:
        raise IllegalMove(f"Only {OVERRUN} cubes flee in all.")
    return Plan(lambda play: take_step(play, Step("fled", hospital, to=tuple(flight))))
