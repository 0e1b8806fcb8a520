"""The actions other than moving, with what each role adds to them."""

from collections.abc import Sequence

from games.move_parser import Argument
from games.pandemic.board import COLOURS
from games.pandemic.hands import cards_to_spend, curing, is_giving, sharing
from games.pandemic.iberia.board import (
    BORDERING,
    CITIES,
    DASHED_LINKS,
    LINKED,
    PURIFICATION_TOKENS,
    RAILROADS,
    REGIONS,
    SOLID_LINKS,
    link,
    link_name,
    region_name,
)
from games.pandemic.iberia.cards import CITY_WORDS, COLOUR_WORDS, card_kind, card_name, colour_of, tidy
from games.pandemic.iberia.historical import treating_cost
from games.pandemic.iberia.play import Mover, Play
from games.pandemic.iberia.regions import beside, pick_region, region_argument
from games.pandemic.iberia.state import State
from games.pandemic.mover import CUBE_FROM, Plan
from games.pandemic.state import Asked
from games.pandemic.treating import Amount, read_amount, removing
from games.refusals import Ambiguous, IllegalMove
from games.text import listed
from games.vocabulary import Vocabulary

CARDS_TO_RESEARCH = 5
CARDS_PEEKED = 3
TOKEN_COUNTS = Vocabulary("number of tokens", {"2": ("Only 2 tokens", "two", "only 2"), "3": ("3 tokens", "three")})


def cannot_lay(state: State, one: str, other: str, planned: Sequence[tuple[str, str]] = ()) -> str | None:
    """Why no railroad can go on this link, besides those that the move has already `planned`."""
    ends = link(one, other)
    if len(planned) >= state.railroads_left:
        return f"All {RAILROADS} railroads are built."
    if ends in DASHED_LINKS:
        return f"{link_name(one, other)} is a dashed link, which takes no railroad."
    if ends not in SOLID_LINKS:
        linked = listed(map(card_name, LINKED[one]))
        return f"{card_name(one)} has links to {linked}, but none to {card_name(other)}."
    if ends in state.railroads or ends in [link(*laid) for laid in planned]:
        return f"{link_name(one, other)} already has a railroad."
    return None


def railroad(mover: Mover) -> Plan:
    state, words, here = mover.state, mover.words, mover.here
    if not state.railroads_left:
        raise IllegalMove(f"All {RAILROADS} railroads are built.")
    words.take("railroad|railway", before="the")
    # A link may be named from either end.
    from_afar = not mover.skip_here("from|between|in") and bool(words.take("from|between"))
    full = f"No solid link from {card_name(here)} is still without a railroad."
    towards = mover.city("Build towards where?", lambda city: cannot_lay(state, here, city), full, LINKED[here])
    end = words.pick(towards.led_by("to|towards|toward|and"))
    if from_afar and not mover.skip_here("to|and"):
        raise IllegalMove(f'A railroad is built from {card_name(here)}, where you are, as in "railroad to {end}".')
    links = [(here, end)]

    def second(city: str) -> str | None:
        if mover.player.role != "railwayman":
            return "Only the Railwayman lays two railroads in one action."
        if state.built_double:
            return "You can lay two railroads in one action only once a turn."
        return cannot_lay(state, end, city, links)

    if words.next_is("from") or words.look(CITY_WORDS, before="to")[1] == len(words.rest):
        mover.skip_here("from|to")
    both_from_here = words.next_is("and")
    if not words.skip(CITY_WORDS, end, before="and from") and both_from_here and not words.at_end:
        raise IllegalMove(f'Two railroads in one action must run end to end, as in "railroad {end} NEXT-CITY".')
    onward = mover.city(f"Lay a second railroad on from {card_name(end)}?", second, among=LINKED[end]).led_by("on to")
    if (mover.player.role == "railwayman" or words.sees(onward)) and words.wants(onward, "Just the one"):
        links.append((end, words.pick(onward)))

    def carry_out(play: Play) -> None:
        play.lay_railroads(mover.seat, links)
        play.state.built_double |= len(links) == 2

    return Plan(carry_out)


def hospital(mover: Mover) -> Plan:
    city = CITIES[mover.here]
    if not mover.skip_here() and mover.words.sees(CITY_WORDS, before="in|at"):
        raise IllegalMove(f"You can build only in the city you are in, {city.name}.")
    mover.skip_payment(city.id)
    if mover.state.hospitals.get(city.colour) == city.id:
        raise IllegalMove(f"The {city.colour} hospital is already in {city.name}.")
    if city.id not in mover.hand:
        raise IllegalMove(f"A hospital in {city.name} costs the {city.name} card, which you don't hold.")

    def carry_out(play: Play) -> None:
        play.discard(mover.seat, city.id)
        play.place_hospital(mover.seat, city.id)

    return Plan(carry_out)


def cost_to_treat(state: State, city: str, colour: str) -> int:
    return treating_cost(state.historical, colour, state.cubes[colour].get(city, 0))


def _colour_to_treat(mover: Mover) -> str:
    state, here, name = mover.state, mover.here, card_name(mover.here)
    cubes = state.cubes_in(here)
    too_dear = f"With Typhus, treating red costs 2 actions while {name} has 2 or more red cubes, and you have 1 left."

    def objection(colour: str) -> str | None:
        if colour not in cubes:
            return f"{name} has no {colour} cube to remove."
        return too_dear if cost_to_treat(state, here, colour) > state.actions else None

    def detail(colour: str) -> str:
        return f"{cubes[colour]} there" + (", 2 actions" if cost_to_treat(state, here, colour) > 1 else "")

    if_none = too_dear if cubes else f"{name} has no cubes to remove."
    return mover.pick_colour(Argument(f"Which colour in {name}?", COLOUR_WORDS, objection, if_none, detail))


def _first_cube(mover: Mover, amount: Amount) -> str:
    """Read the colour of the cube to remove from the player's own city."""
    words, there = mover.words, mover.state.cubes_in(mover.here)
    doctor, counts = mover.player.role == "doctor", amount.everything or amount.number is not None
    mover.colours_after_cities()
    # For the Doctor, ending on his own city's bare name asks for a second cube from it, if it has one.
    just_a_remark = not doctor or counts or sum(there.values()) < 2
    if just_a_remark or words.look(CITY_WORDS)[1] < len(words.rest):
        mover.skip_here(CUBE_FROM)
    both = sum(there.values()) == 2 and (amount.everything or amount.number == 2)
    if doctor and both and not amount.names_a_colour:
        words.rest[:0] = [min(there, key=lambda colour: cost_to_treat(mover.state, mover.here, colour))]
    colour = _colour_to_treat(mover)
    if just_a_remark or not words.sees(CITY_WORDS):
        mover.skip_here("from|in|at")
    return colour


def treat(mover: Mover) -> Plan:
    words, here, there = mover.words, mover.here, mover.state.cubes_in(mover.here)
    doctor, amount = mover.player.role == "doctor", read_amount(mover)
    cubes = [(here, colour := _first_cube(mover, amount))]
    wanted = amount.wanted(there, colour) or 1
    if doctor and 2 < wanted <= sum(there.values()):
        two = f"treat 2 {colour}" if there[colour] > 1 else "treat 2"
        raise Ambiguous(f'One action removes 2 of those {wanted} cubes. Say "{two}", or "{two}; treat" to go on.')
    takes_two = doctor and wanted > 1
    amount.check(there, colour, 2 if takes_two else 1)
    near = sorted({city for region in BORDERING[here] for city in REGIONS[region].cities})

    def second(city: str) -> str | None:
        if not doctor:
            return f"You can treat only the city you are in, {card_name(here)}."
        if city not in near:
            return f"The second cube must be in a city that shares a region with {card_name(here)}."
        return None if mover.cubes_besides(city, cubes) else f"{card_name(city)} has no cube for you to remove."

    arg = mover.city("Remove a second cube from where?", second, among=near).led_by(f"and {CUBE_FROM}")
    another = "and a|one|1|another"
    if takes_two:
        words.accept(arg, here)
        words.rest[:0] = [colour] if amount.names_a_colour else []
        cubes.append((here, mover.cube_colour(here, cubes)))
    elif (doctor or words.sees(arg)) and words.wants(arg, "No second cube"):
        if not words.sees(arg) and words.sees(COLOUR_WORDS, before=another):
            words.take(another)
            city = words.accept(arg, here)
        else:
            city = mover.pick_city(arg)
        cubes.append((city, mover.cube_colour(city, cubes)))

    # Of the Doctor's two cubes from one city, either could have been named first.
    return removing(mover, cubes, min(cost_to_treat(mover.state, *cube) for cube in cubes if cube[0] == here))


def give(mover: Mover) -> Plan:
    card, name = mover.here, card_name(mover.here)
    _skip_own_city_card(mover)
    if card not in mover.hand:
        raise IllegalMove(f"You can give only the card of the city you are in, and you don't hold {name}.")

    def objection(seat: int) -> str | None:
        if seat == mover.seat:
            return "You already hold it. Name another player."
        if mover.player.role != "politician" and mover.state.players[seat].city != card:
            return f"You must both be in {name}, and {mover.names[seat]} is not."
        return None

    arg = mover.someone(f"Give {name} to whom?", objection, f"Nobody else is in {name} to take the card.")
    taker = mover.seat_of(mover.words.pick_or_assume(arg.led_by("to")))
    _skip_own_city_card(mover)
    return sharing(mover, card, mover.seat, taker)


def take(mover: Mover) -> Plan:
    name, giver = card_name(mover.here), mover.state.holder(mover.here)
    _skip_own_city_card(mover)
    if giver is None or giver == mover.seat:
        raise IllegalMove(f"You can take only the card of the city you are in, and no other player holds {name}.")
    if mover.state.players[giver].city != mover.here:
        raise IllegalMove(f"You must both be in {name}, and {mover.names[giver]} is not.")
    holds = f"It is {mover.names[giver]} who holds {name}."
    holder = mover.someone("From whom?", lambda seat: None if seat == giver else holds)
    mover.words.pick_or_assume(holder.led_by("from"))
    _skip_own_city_card(mover)
    return sharing(mover, mover.here, giver, mover.seat)


def share(mover: Mover) -> Plan:
    """Read "share" as a give or a take, for a typist who does not say which."""
    return give(mover) if is_giving(mover, mover.here in mover.hand) else take(mover)


def _skip_own_city_card(mover: Mover) -> None:
    words, card = mover.words, mover.own_card("")
    if words.sees(mover.player_words, before="the") or words.skip(
        CITY_WORDS, mover.here, before=card.before, after="card"
    ):
        return
    if words.sees(card):
        raise IllegalMove(f"Only the card of the city you are in, {card_name(mover.here)}, can be shared.")
    words.take("card", before="a|the|my|this")


def research(mover: Mover) -> Plan:
    state, colour = mover.state, mover.named_disease() or CITIES[mover.here].colour
    mover.skip_here(bare=False)
    held = [card for card in tidy(mover.hand) if colour_of(card) == colour]
    if colour in state.researched:
        raise IllegalMove(f"The {colour} disease is already researched.")
    if state.hospitals.get(colour) != mover.here:
        where = f"is in {card_name(state.hospitals[colour])}" if colour in state.hospitals else "is not built yet"
        raise IllegalMove(f"Research on {colour} is done at the {colour} hospital, which {where}.")
    if len(held) < CARDS_TO_RESEARCH:
        raise IllegalMove(f"Research takes {CARDS_TO_RESEARCH} {colour} City cards, and you hold {len(held)}.")
    return curing(mover, colour, cards_to_spend(mover, colour, held, CARDS_TO_RESEARCH), "researched")


def require_tokens(state: State) -> None:
    if not state.tokens_left and state.tokens_held_back:
        raise IllegalMove("No purification token is left in the supply. Each new hospital adds 2.")
    if not state.tokens_left:
        raise IllegalMove(f"All {PURIFICATION_TOKENS} purification tokens are on the board.")


def purify(mover: Mover) -> Plan:
    state, words = mover.state, mover.words
    require_tokens(state)

    def colours(region: str) -> list[str]:
        paying = {CITIES[city].colour for city in REGIONS[region].cities} | set(state.researched)
        return [colour for colour in COLOURS if colour in paying or mover.player.role == "scientist"]

    def price(region: str) -> str:
        return f"Purifying region {region_name(region)} costs a {listed(colours(region), 'or')} City card"

    def unaffordable(region: str) -> str | None:
        if not any(colour_of(card) in colours(region) for card in mover.hand):
            return f"{price(region)}, and you hold none."
        return None

    no_card = "Purifying costs a City card of a colour on the region's border, or a researched one. You hold none."
    # Which region some cities name must not depend on the hand, or a typist could purify the wrong one.
    touching = beside(mover.here)
    objection = (lambda region: touching(region) or unaffordable(region)) if words.at_end else touching
    mover.place_first()
    # Only "with" makes a city on the border into the card to spend.
    region = pick_region(mover, region_argument(mover, "Purify which region?", objection, no_card), most=len(CITIES))

    def wrong_colour(card: str) -> str | None:
        return None if colour_of(card) in colours(region) else f"{price(region)}, which {card_name(card)} is not."

    card = mover.pay(wrong_colour, unaffordable(region) or "")
    tokens = 2
    if mover.player.role == "agronomist":
        fewer = Argument(
            "How many tokens?",
            TOKEN_COUNTS,
            among=["2"] if state.tokens_left > 2 else [],
            before="with|and|for",
            after="tokens",
        )
        tokens = int(words.pick(fewer)) if words.wants(fewer, "3 tokens") else 3

    def carry_out(play: Play) -> None:
        play.discard(mover.seat, card)
        play.add_tokens(mover.seat, region, tokens, card)

    return Plan(carry_out)


def irrigate(mover: Mover) -> Plan:
    require_tokens(mover.state)
    region = pick_region(mover, region_argument(mover, "Put a token in which region?", beside(mover.here)))
    return Plan(lambda play: play.add_tokens(mover.seat, region, 1))


def swap(mover: Mover) -> Plan:
    here = mover.here
    pile = [card for card in tidy(mover.state.player_discards) if card in CITIES]
    rule = f"One of the two cards must be {card_name(here)}, the city you are in."
    if not pile:
        raise IllegalMove("The discard pile has no City card to take.")

    def cannot_give(card: str) -> str | None:
        if card not in CITIES:
            return "Only City cards can be swapped."
        return None if card == here or here in pile else rule

    given = mover.words.pick(mover.own_card("Give up which card?", cannot_give, rule))

    def cannot_take(card: str) -> str | None:
        if card not in pile:
            return f"{card_name(card)} is not a City card in the discard pile."
        return None if here in (given, card) else rule

    taken = mover.words.pick_or_assume(
        mover.card("Take which card?", cannot_take, rule, card_kind, pile).led_by("for|with|and")
    )

    def carry_out(play: Play) -> None:
        play.discard(mover.seat, given)
        play.recover(mover.seat, taken)
        play.log("swapped", seat=mover.seat, given=given, taken=taken)

    return Plan(carry_out)


def peek(mover: Mover) -> Plan:
    mover.words.take("cards|deck", before="at the top")
    cards = min(CARDS_PEEKED, mover.view.player_cards)
    if not cards:
        raise IllegalMove("The Player deck is empty.")

    def carry_out(play: Play) -> None:
        play.state.peeked = cards
        play.revealed = True
        play.log("peeked", seat=mover.seat, cards=cards)
        if cards > 1:
            play.ask(Asked.ORDER, [mover.seat])

    return Plan(carry_out)
