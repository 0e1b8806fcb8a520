"""The fifteen Events."""

from games.move_parser import Argument, MoveParser
from games.pandemic.events import Effects, event_argument, move_any_pawn, moving, why_unplayable
from games.pandemic.iberia.actions import cannot_lay, require_tokens
from games.pandemic.iberia.board import CITIES, LINKED, REGIONS, link_name, region_name
from games.pandemic.iberia.cards import CITY_WORDS, COLOUR_WORDS, EVENTS, PLANS, card_kind, card_name, tidy
from games.pandemic.iberia.play import Mover, Play
from games.pandemic.iberia.regions import pick_region, region_argument
from games.pandemic.mover import CUBE_FROM, Objection, Plan, name_slot
from games.pandemic.state import Asked
from games.pandemic.treating import removing
from games.refusals import IllegalMove
from games.text import listed
from games.vocabulary import Vocabulary

TOKEN_COUNTS = {"1": 1, "one": 1, "2": 2, "two": 2, "both": 2}
EXCEPT = Vocabulary("word", {"except": ("except", "but", "not", "but not")})
EVERYONE = Vocabulary("word", {"everyone": ("everyone", "everybody", "all")})


def _good_season(mover: Mover) -> Plan:
    if mover.state.good_season:
        raise IllegalMove("A Good Season is already waiting for the next infection.")

    def carry_out(play: Play) -> None:
        play.state.good_season = True

    return Plan(carry_out)


def _government_mobilization(mover: Mover) -> Plan:
    return Plan(lambda play: play.ask(Asked.MOBILIZE, mover.state.seats))


def _hospital_founding(mover: Mover) -> Plan:
    def objection(city: str) -> str | None:
        return f"{card_name(city)} already has the hospital." if city in mover.state.hospitals.values() else None

    arg = Argument("Put a hospital in which city?", CITY_WORDS, objection, detail=card_kind, before="in|at|on|for")
    city = mover.pick_city(arg)
    return Plan(lambda play: play.place_hospital(mover.seat, city))


def _holders(mover: Mover) -> dict[str, int]:
    hands = [mover.hand if seat == mover.seat else player.hand for seat, player in enumerate(mover.state.players)]
    return {card: seat for seat, hand in enumerate(hands) for card in tidy(hand)}


def _anyones_card(mover: Mover, question: str, objection: Objection, if_none: str = "") -> Argument:
    holders = _holders(mover)
    return mover.card(
        question,
        lambda card: objection(card) if card in holders else f"Nobody has {card_name(card)} to hand over.",
        if_none,
        lambda card: f"{card_kind(card)}, {mover.names[holders[card]]}",
        holders,
    )


def _pick_held(mover: Mover, arg: Argument) -> str:
    """Read a card, perhaps with its holder: "Ben's Soria" or "Soria from Ben"."""
    words, anyone = mover.words, mover.someone("From whom?", lambda _: None)
    named = []
    if not words.sees(arg) and words.sees(anyone):
        named.append(words.pick(anyone))
        words.said.pop()
    card = words.pick(arg)
    if words.take("from"):
        named.append(words.pick(anyone))
        words.said.pop()
    holder = _holders(mover)[card]
    if any(mover.seat_of(role) != holder for role in named):
        raise IllegalMove(f"It is {mover.names[holder]} who holds {card_name(card)}.")
    return card


def _mail_correspondence(mover: Mover) -> Plan:
    holders = _holders(mover)
    if len(set(holders.values())) < 2:
        raise IllegalMove("Mail Correspondence needs two players with a card to trade.")
    one = _pick_held(mover, _anyones_card(mover, "Trade which card?", lambda _: None))
    same = f"{mover.names[holders[one]]} holds both. Name a card from another hand."
    mover.words.take("for|with|and")
    arg = _anyones_card(mover, "For which card?", lambda card: same if holders[card] == holders[one] else None)
    other = _pick_held(mover, arg)
    first, second = holders[one], holders[other]

    def carry_out(play: Play) -> None:
        play.hand_over(first, [one], first, second)
        play.hand_over(second, [other], second, first)

    wish = f"trade {card_name(one)} ({name_slot(first)}) for {card_name(other)} ({name_slot(second)})"
    return Plan(carry_out, (first, second), wish)


def _rails(mover: Mover, most: int, ports_only: bool) -> Plan:
    words = mover.words
    links: list[tuple[str, str]] = []

    def objection(one: str, other: str) -> str | None:
        if ports_only and not (CITIES[one].port and CITIES[other].port):
            return f"{link_name(one, other)} does not have a port at both ends."
        return cannot_lay(mover.state, one, other, links)

    def no_way_out(city: str) -> str | None:
        if all(objection(city, other) for other in LINKED[city]):
            return f"This Event can lay no railroad from {card_name(city)}."
        return None

    def far_end(start: str) -> str:
        question = f"From {card_name(start)} to where?"
        arg = mover.city(question, lambda city: objection(start, city), among=LINKED[start])
        return words.pick(arg.led_by("to|and"))

    while len(links) < most:
        question = f"Lay {'another' if links else 'a'} railroad from where?"
        arg = mover.city(question, no_way_out, "There is no railroad, or no link, left for this Event.")
        arg = arg.led_by("and from|between" if links else "from|between")
        if links and not words.wants(arg, "No more railroads"):
            break
        start = words.pick(arg)
        links.append((start, far_end(start)))
    return Plan(lambda play: play.lay_railroads(mover.seat, links))


def _one_more_day(mover: Mover) -> Plan:
    if not any(ask.kind == Asked.TURN for ask in mover.state.asks):
        raise IllegalMove("One More Day is too late for this turn, whose actions are over.")

    def carry_out(play: Play) -> None:
        play.state.actions += 2

    return Plan(carry_out)


def _overseas_migration(mover: Mover) -> Plan:
    cubes: list[tuple[str, str]] = []

    def objection(city: str) -> str | None:
        return None if mover.cubes_besides(city, cubes) else f"{card_name(city)} has no cube left to remove."

    mover.colours_after_cities()
    for question in ("Remove a cube from where?", "And a second cube from where?"):
        arg = mover.city(question, objection, "The board has no cubes.").led_by(f"and {CUBE_FROM}")
        if cubes and not mover.words.wants(arg, "No second cube", insist=True):
            break
        city = mover.words.pick(arg)
        cubes.append((city, mover.cube_colour(city, cubes)))
    return removing(mover, cubes)


def _token_count(words: MoveParser) -> int | None:
    """Read the number in "2 in 13" or "2 tokens in 13", where the 2 is not a region."""
    words.take("token", before="and a|another")
    at = int(words.next_is("and"))
    match words.rest[at : at + 2]:
        case [count, "in" | "on" | "token" | "tokens"] if count in TOKEN_COUNTS:
            del words.rest[: at + 1]
            words.take("token|tokens")
            return TOKEN_COUNTS[count]
    return None


def _purify_water(mover: Mover) -> Plan:
    require_tokens(mover.state)
    both = _token_count(mover.words) == 2
    regions = [pick_region(mover, region_argument(mover, "Put a token in which region?"), joined_by="")]
    short = None if mover.state.tokens_left > 1 else "Only one purification token is left."
    question = "And the second token? It may go in the same region."
    second = region_argument(mover, question, lambda _: short).led_by("and")
    if both:
        regions.append(mover.words.accept(second, regions[0]))
    elif mover.words.wants(second, "No second token", insist=True):
        if _token_count(mover.words) == 2:
            raise IllegalMove("Purify Water places 2 tokens in all.")
        regions.append(pick_region(mover, second))

    def carry_out(play: Play) -> None:
        for region in dict.fromkeys(regions):
            play.add_tokens(mover.seat, region, regions.count(region))

    return Plan(carry_out)


def _named_cubes(mover: Mover, cities: list[str]) -> dict[str, str]:
    """Read any colours given after their cities, in whatever order."""
    words = mover.words
    named: dict[str, str] = {}
    while True:
        found, length = words.look(CITY_WORDS, before=f"and|with {CUBE_FROM}")
        colours, more = COLOUR_WORDS.match(words.rest[length:], exactly=True)
        if len(found) != 1 or not colours:
            return named
        if found[0] not in cities or colours[0] not in mover.state.cubes_in(found[0]):
            raise IllegalMove(f"That region has no {colours[0]} cube in {card_name(found[0])}.")
        named[found[0]] = colours[0]
        del words.rest[: length + more]


def _science_triumph(mover: Mover) -> Plan:
    words = mover.words

    def infected(region: str) -> list[str]:
        return [city for city in REGIONS[region].cities if mover.state.cubes_in(city)]

    def objection(region: str) -> str | None:
        return None if infected(region) else f"No city round region {region_name(region)} has a cube."

    mover.colours_after_cities()
    region = pick_region(mover, region_argument(mover, "Round which region?", objection, "The board has no cubes."))
    named = _named_cubes(mover, infected(region))
    colours: dict[str, str] = {}
    for city in infected(region):
        if len(there := mover.state.cubes_in(city)) == 1:
            (colours[city],) = there
        else:
            words.rest[:0] = [named[city]] if city in named else []
            colours[city] = mover.cube_colour(city)

    def cannot_spare(city: str) -> str | None:
        if city not in colours:
            return f"{card_name(city)} is not losing a cube."
        return "At least one city must lose a cube." if len(colours) == 1 else None

    sparing = mover.city("Leave any city's cube where it is?", cannot_spare, among=list(colours))
    sparing = sparing.led_by("and for|in")
    while words.wants(sparing, "No, go ahead", lead="except"):
        # Without the word, a city here is more likely a fourth corner of the region than one to leave out.
        if not words.skip(EXCEPT) and "except" not in words.said:
            break
        words.said.append("except")
        del colours[words.pick(sparing)]
    return removing(mover, list(colours.items()))


def _second_chance(mover: Mover) -> Plan:
    mover.words.skip(CITY_WORDS, mover.here, before="for|on|in the", after="card")
    if mover.here not in mover.state.player_discards:
        raise IllegalMove(f"Second Chance needs {card_name(mover.here)}, where you are, to be in the discard pile.")

    def carry_out(play: Play) -> None:
        play.recover(mover.seat, mover.here)
        play.log("recovered", seat=mover.seat, card=mover.here)

    return Plan(carry_out)


def _ships_arrive(mover: Mover) -> Plan:
    words, players = mover.words, mover.state.players

    def not_a_port(city: str) -> str | None:
        if not CITIES[city].port:
            return f"{card_name(city)} is not a port."
        return f"Everyone is in {card_name(city)} already." if all(p.city == city for p in players) else None

    words.turn_round("to")
    port = mover.pick_city(mover.city("To which port?", not_a_port).led_by("to|in|at"))
    words.take("with|for")
    pawns: list[int] = []

    def objection(seat: int) -> str | None:
        there = seat in pawns or players[seat].city == port
        return f"{mover.names[seat]} is in {card_name(port)} already." if there else None

    if not words.sees(mover.player_words) and words.skip(EVERYONE):
        words.rest[:0] = mover.someone("", objection).legal()
    pawns.append(mover.seat_of(words.pick(mover.someone("Whose pawn?", objection))))
    while words.wants(more := mover.someone("Anyone else?", objection).led_by("and"), "Nobody else"):
        pawns.append(mover.seat_of(words.pick(more)))
    return moving(mover, pawns, port)


def _telegraph_message(mover: Mover) -> Plan:
    words, holders = mover.words, _holders(mover)
    cards: list[str] = []

    def objection(card: str) -> str | None:
        if card not in CITIES:
            return "Only City cards go by telegraph."
        if cards and (card in cards or holders[card] != holders[cards[0]]):
            return f"The second card must be another from the hand of {mover.names[holders[cards[0]]]}."
        return None

    cards.append(_pick_held(mover, _anyones_card(mover, "Send which card?", objection, "Nobody holds a City card.")))
    giver = holders[cards[0]]
    second = _anyones_card(mover, "Send a second card too?", objection).led_by("and")
    # A player may be called León. After "to" it is the player, and otherwise the card, if that could be sent.
    sendable = any(not second.objection(card) for card in words.look(second)[0])
    if sendable or (words.sees(second) and not words.sees(mover.player_words)):
        cards.append(_pick_held(mover, second))
        words.said.pop()  # the standard spelling has it last
    holds = f"{mover.names[giver]} holds {card_name(cards[0])}. Name the player who is to get it."
    arg = mover.someone("To whom?", lambda seat: holds if seat == giver else None).led_by("to")
    taker = mover.seat_of(words.pick_or_assume(arg))
    words.said += cards[1:]
    if len(cards) == 1 and words.wants(second, "Just the one"):
        cards.append(words.pick(second))
    wish = f"send {listed(map(card_name, cards))} from {name_slot(giver)} to {name_slot(taker)}"
    return Plan(lambda play: play.hand_over(giver, cards, giver, taker), (giver, taker), wish)


def _when_the_plans_were_good(mover: Mover) -> Plan:
    pile = [card for card in tidy(mover.state.player_discards) if card in EVENTS and card != PLANS]

    def objection(card: str) -> str | None:
        return (
            why_unplayable(EFFECTS, mover, card) if card in pile else f"{card_name(card)} is not in the discard pile."
        )

    if_none = "The discard pile has no Event that could be carried out now."
    card = mover.words.pick(event_argument(mover, "Repeat which Event?", objection, if_none, pile))
    plan = EFFECTS[card](mover)

    def carry_out(play: Play) -> None:
        play.log("repeated", seat=mover.seat, card=card)
        plan.carry_out(play)

    return Plan(carry_out, plan.affects, plan.wish)


EFFECTS: Effects = {
    "good-season": _good_season,
    "government-mobilization": _government_mobilization,
    "hospital-founding": _hospital_founding,
    "mail-correspondence": _mail_correspondence,
    "new-rails": lambda mover: _rails(mover, most=2, ports_only=False),
    "one-more-day": _one_more_day,
    "overseas-migration": _overseas_migration,
    "purify-water": _purify_water,
    "ring-railroads": lambda mover: _rails(mover, most=3, ports_only=True),
    "science-triumph": _science_triumph,
    "second-chance": _second_chance,
    "ships-arrive": _ships_arrive,
    "telegraph-message": _telegraph_message,
    "travel-day-and-night": move_any_pawn,
    PLANS: _when_the_plans_were_good,
}
