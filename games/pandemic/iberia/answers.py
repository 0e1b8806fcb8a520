"""Moves that answer a question: set-up, consent, discards, tokens, pauses and ending the turn."""

from games.pandemic.decks import HAND_LIMIT
from games.pandemic.iberia.board import CITIES, region_name
from games.pandemic.iberia.cards import ROLES, card_name
from games.pandemic.iberia.chain import Chain, Step
from games.pandemic.iberia.mover import CARD_WORDS, CITY_WORDS, ROLE_WORDS, Mover, Plan
from games.pandemic.iberia.play import Play
from games.pandemic.iberia.regions import beside, pick_region, region_blank
from games.pandemic.iberia.spread import take_step
from games.pandemic.iberia.state import Ask, Asked, Spread, State
from games.pandemic.iberia.turn import close_actions
from games.prose import counted, listed
from games.reader import Blank
from games.vocabulary import Vocabulary


def role(mover: Mover) -> Plan:
    taken = {player.role: mover.names[seat] for seat, player in enumerate(mover.state.players)}

    def objection(role: str) -> str | None:
        return f"{taken[role]} is the {ROLES[role].name} already." if role in taken else None

    chosen = mover.words.pick(Blank("Which role?", ROLE_WORDS, objection, detail=lambda role: ROLES[role].brief))

    def carry_out(play: Play) -> None:
        play.state.players[mover.seat].role = chosen
        play.tell("role", seat=mover.seat, role=chosen)
        play.ask(Asked.START, [mover.seat])

    return Plan(carry_out)


def starting_cities(state: State, seat: int) -> list[str]:
    return sorted(card for card in state.players[seat].hand if card in CITIES) or list(CITIES)


def start(mover: Mover) -> Plan:
    cities = starting_cities(mover.state, mover.seat)
    rule = f"You start in a city whose card you hold: {listed(map(card_name, cities), 'or')}."
    city = mover.words.pick(mover.city("Start in which city?", lambda c: None if c in cities else rule, among=cities))

    def carry_out(play: Play) -> None:
        play.move_pawn(mover.seat, city)
        play.tell("started", seat=mover.seat, city=city)

    return Plan(carry_out)


def prevent(mover: Mover) -> Plan:
    region = pick_region(mover, region_blank(mover, "Protect the cities round which region?", beside(mover.here)))

    def carry_out(play: Play) -> None:
        play.state.prevention = region
        play.tell("protected", seat=mover.seat, region=region)

    return Plan(carry_out)


def stay(mover: Mover) -> Plan:
    return Plan(lambda play: play.tell("stayed", seat=mover.seat, city=mover.here))


def discard(mover: Mover) -> Plan:
    cards: list[str] = []
    too_many = f"You discard only down to {HAND_LIMIT} cards."
    blank = mover.own_card("Discard which card?", lambda _: None if len(mover.hand) > HAND_LIMIT else too_many)
    while not cards or mover.words.sees(CARD_WORDS):
        cards.append(mover.words.pick(blank))
        mover.hand.remove(cards[-1])

    def carry_out(play: Play) -> None:
        for card in cards:
            play.discard(mover.seat, card)
        play.tell("discarded", seat=mover.seat, cards=cards)

    return Plan(carry_out)


def order(mover: Mover) -> Plan:
    """The standard words are the cards' present places, so the log names no hidden card."""
    left = {str(place): card for place, card in enumerate(mover.view.seen, 1)}
    chosen: list[str] = []
    while left:
        # Of two Epidemics, the name means the first.
        first_named = {card: place for place, card in reversed(left.items())}
        names = {p: (card_name(c) if first_named[c] == p else "The other Epidemic",) for p, c in left.items()}
        question = "Which card goes next?" if chosen else "Which card goes on top?"
        place = mover.words.pick_or_assume(Blank(question, Vocabulary("card to place", names)))
        chosen.append(left.pop(place))

    def carry_out(play: Play) -> None:
        play.decks.player[: len(chosen)] = chosen
        play.tell("ordered", seat=mover.seat)

    return Plan(carry_out)


def spread_of(state: State) -> Spread:
    assert state.spread, "tokens and outbreaks are asked about only while cubes are spreading"
    return state.spread


def absorb(mover: Mover) -> Plan:
    state, words = mover.state, mover.words
    due = sorted(set(spread_of(state).due))
    not_due = f"The cubes now due are for {listed(map(card_name, due))}."
    blank = mover.city("Stop the cube for which city?", lambda city: None if city in due else not_due, among=due)
    if len(due) == 1 and not set(words.look(CITY_WORDS)[0]) & set(due):
        city = words.accept(blank, due[0])
    else:
        city = words.pick(blank)
    guards = Chain.on(state).guards(city)
    rule = f"The tokens beside {card_name(city)} are in region {listed(map(region_name, guards))}."
    blank = region_blank(mover, "With a token from which region?", lambda region: None if region in guards else rule)
    region = words.pick_or_assume(blank) if words.at_end else pick_region(mover, blank)
    return Plan(lambda play: take_step(play, Step("absorbed", city, region)))


def outbreak(mover: Mover) -> Plan:
    waiting = spread_of(mover.state).waiting
    rule = f"The outbreaks waiting are in {listed(map(card_name, waiting))}."
    blank = mover.city("Which outbreak comes first?", lambda city: None if city in waiting else rule, among=waiting)
    city = mover.words.pick(blank)
    return Plan(lambda play: take_step(play, Step("outbreak", city)))


def carry_on(mover: Mover) -> Plan:
    def carry_out(play: Play) -> None:
        assert play.state.pause
        play.state.pause.declined[mover.seat] = play.state.events_open_to(mover.seat)
        play.tell("carried-on", seat=mover.seat)

    return Plan(carry_out)


def agree(mover: Mover) -> Plan:
    return Plan(lambda play: play.tell("agreed", seat=mover.seat))


def refuse(mover: Mover) -> Plan:
    def carry_out(play: Play) -> None:
        state = play.state
        assert state.request
        asker, wish, state.request = state.request.seat, state.request.wish, None
        play.answered(Asked.CONSENT)
        play.tell("refused", seat=mover.seat, asker=asker, wish=wish)
        # The button that made the request must not make it again.
        state.asks = [
            Ask(ask.kind, asker, play.next_serial()) if (ask.kind, ask.seat) == (Asked.TURN, asker) else ask
            for ask in state.asks
        ]

    return Plan(carry_out)


def end(mover: Mover) -> Plan:
    if left := mover.state.actions:
        mover.words.confirm(f"You still have {counted(left, 'action')}. End your turn anyway?", "Yes, end my turn")
    return Plan(close_actions)
