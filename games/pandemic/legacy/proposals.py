"""The moves that amend, accept and object to the proposals before and after a game."""

from dataclasses import replace

from games.interface import Choice, Decision, Menu, Names, Unfinished, seat_word
from games.move_parser import Argument
from games.pandemic.board import COLOURS
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy import deck, naming, setup, terms, upgrades
from games.pandemic.legacy.board import MOST_FUNDING
from games.pandemic.legacy.play import Play
from games.pandemic.legacy.state import Proposal, State
from games.pandemic.legacy.story.format import Described
from games.pandemic.legacy.travel import Mover
from games.pandemic.legacy.unlocked import CIVILIAN, CIVILIANS
from games.pandemic.mover import Plan, name_slot
from games.pandemic.moves import waiting_for
from games.refusals import IllegalMove, NotNow
from games.text import listed
from games.vocabulary import Vocabulary

PLACES = Vocabulary("upgrade", {"first": ("First", "1", "1st"), "second": ("Second", "2", "2nd")})
OPTIONS = {"first": ("1", "1st"), "second": ("2", "2nd"), "third": ("3", "3rd")}
AMOUNTS = Vocabulary("amount", {str(level): (str(level),) for level in range(MOST_FUNDING + 1)})
COVERING = "covering|over|on|for|replacing|instead_of|in_place_of the"
QUESTIONS = {
    "mutation": [("Which disease gets the positive mutation?", "for|of|on|to|in the", "disease")],
    "station": [("Which city gets the starting station?", "in|at|on|to|for", "")],
    "character": [
        ("Which character gets an upgrade?", "for|on|to|of the|my", ""),
        ("Which upgrade does the {} get?", "with|to the|a", ""),
        ("The {} has no free slot. Cover which upgrade?", COVERING, ""),
    ],
    "event": [("Which unfunded Event?", "the|a", ""), ("Which City card gets {}?", "on|in|to|for|at the", "card")],
}
"""For each word that a kind of upgrade needs: its question, and the optional words before it and after it.
A question's {} is the character or Event that has been chosen."""
NAMES_OFFERED = 6


def is_open(mover: Mover) -> bool:
    return mover.state.proposal is not None


def reveals_cards(state: State) -> bool:
    """Whether adopting the proposal deals the cards or opens a dossier."""
    return not state.turn or bool(state.ending and state.unlocked.decision)


def _open_proposal(mover: Mover, after_the_game: bool | None = None) -> Proposal:
    assert mover.state.proposal
    if after_the_game not in (None, bool(mover.state.ending)):
        raise NotNow(f"That can be changed only in the proposal {'after' if after_the_game else 'before'} a game.")
    return mover.state.proposal


def _amending(mover: Mover, proposal: Proposal, change: str) -> Plan:
    """Return the plan that replaces the open proposal. `change` describes it for the log."""
    before, seat = _open_proposal(mover), mover.seat

    def carry_out(play: Play) -> None:
        state = play.state
        after = terms.amended(state, before, proposal, seat)
        if terms.concerns_others(state, before, after, seat):
            play.propose(replace(after, objectors=(), kept_answers={}))
        else:
            _keep_answers(state, after, seat)
        play.log("proposed", seat=seat, change=change)

    return Plan(carry_out, aside=True)


def _keep_answers(state: State, proposal: Proposal, amender: int) -> None:
    """Amend the proposal, and let the others' agreements and objections stand.

    Everybody is asked again, under the same key, and those who had answered do so again by an automatic move. That
    keeps every game file playable: those of version 0.1.0 have a fresh answer from each player after any amendment.
    """
    answers = {seat: "agree" for seat in state.seats if not state.asked_of(seat)}
    answers |= dict.fromkeys(proposal.objectors, "object")
    kept = {seat_word(seat): answer for seat, answer in answers.items() if seat != amender}
    state.proposal = replace(proposal, objectors=(), kept_answers=kept)
    state.asks = [replace(state.asks[0], seat=seat) for seat in state.seats]


def character(mover: Mover) -> Plan:
    state, words, proposal = mover.state, mover.words, _open_proposal(mover, False)
    living = setup.characters(state)
    known = {role: (card.name,) for role, card in state.box.roles.items() if role not in CIVILIANS}

    def objection(role: str) -> str | None:
        return None if role in living or role not in known else f"The {known[role][0]} is gone for good."

    def detail(role: str) -> str:
        stickers = map(state.unlocked.name, state.stickers_on(role))
        return ", ".join([state.box.roles[role].brief, *stickers]) if role in known else ""

    roles = Vocabulary("character", known | {"civilian": (CIVILIAN.name,)})
    labels = {seat_word(seat): mover.names[seat] for seat in state.seats}
    seats = {word: (name, "me") if word == seat_word(mover.seat) else (name,) for word, name in labels.items()}
    whom = Argument("For whom?", Vocabulary("player", seats, labels), before="for|to")
    which = Argument("Which character?", roles, objection, detail=detail, before="as|to|is the|a|my", after="card")
    if not words.look(which, exactly=True)[0] and words.look(whom, exactly=True)[0]:
        player = words.pick(whom)
        words.said.pop()  # the standard spelling has the character first
        role = words.pick(which)
        words.accept(whom, player)
    else:
        role = words.pick(which)
        player = words.pick(whom) if words.for_menu or not words.at_end else seat_word(mover.seat)
    seat = list(labels).index(player)
    team = [proposal.characters[seat] if other == role else other for other in proposal.characters]
    team[seat] = role
    team = [one if one in living else CIVILIANS[at] for at, one in enumerate(team)]
    swapped = [other for other in state.seats if other != seat and team[other] != proposal.characters[other]]
    change = listed(f"{name_slot(one)} as the {state.unlocked.name(team[one])}" for one in (seat, *swapped))
    return _amending(mover, replace(proposal, characters=tuple(team)), change)


def fund(mover: Mover) -> Plan:
    state, words, proposal = mover.state, mover.words, _open_proposal(mover, False)
    if not proposal.events:
        raise IllegalMove("With no funding there are no funded Events.")
    pool, name = setup.funded_events(state), state.unlocked.name

    def arg(question: str, among: list[str], otherwise: str) -> Argument:
        def objection(event: str) -> str | None:
            return None if event in among else f"{name(event)} {otherwise if event in pool else 'cannot be funded'}."

        none = "Every funded Event is in the proposal already."
        box = state.box
        return Argument(question, box.event_words, objection, none, lambda e: box.events[e].brief, among, "the", "card")

    new = words.pick(arg("Fund which Event?", [e for e in pool if e not in proposal.events], "is funded already"))
    outgoing = arg("Which Event does it replace?", list(proposal.events), "is not in the proposal")
    old = words.pick_or_assume(outgoing.led_by("instead_of|instead|in_place_of|replacing|and_not|not|for"))
    events = tuple(new if event == old else event for event in proposal.events)
    return _amending(mover, replace(proposal, events=events), f"{name(new)} in place of {name(old)}")


def funding(mover: Mover) -> Plan:
    proposal = _open_proposal(mover, False)
    same = f"The proposal has funding {proposal.funding} already."
    question = "What should the funding be? Change it only to make up for a mistake in the last game."
    amount = Argument(question, AMOUNTS, lambda n: same if int(n) == proposal.funding else None, before="to|of|at|=")
    level = int(mover.words.pick(amount))
    events = setup.events_for(mover.state, level, proposal.events)
    return _amending(mover, replace(proposal, funding=level, events=events), f"to correct the funding to {level}")


def start(mover: Mover) -> Plan:
    proposal, cities = _open_proposal(mover, False), setup.starting_cities(mover.state)
    where = f"The team can start in {listed(map(card_name, cities), 'or')}."

    def objection(city: str) -> str | None:
        if city == proposal.start:
            return f"The proposal is to start in {card_name(city)} already."
        return None if city in cities else where

    city = mover.words.pick(mover.city("Start where?", objection, where, cities).led_by("in|at|from"))
    return _amending(mover, replace(proposal, start=city), f"to start in {card_name(city)}")


def name(mover: Mover) -> Plan:
    state, words, proposal = mover.state, mover.words, _open_proposal(mover)
    due = naming.names_due(state, proposal)
    labels = {word: naming.called(state, word) for word in (*COLOURS, *state.box.roles) if word not in CIVILIANS}
    when = "A character is named when first played, and a disease when first eradicated."
    nameable = Vocabulary("character or disease", {word: (state.unlocked.name(word),) for word in labels}, labels)
    question = "Which disease do you want to name?" if state.ending else "Which character do you want to name?"
    whom = Argument(question, nameable, lambda w: None if w in due else when, when, due.__getitem__, before="the|my")
    word = words.pick(whom)
    if not (chosen := naming.typed_name(words, word)):
        question = f'Pick a name, or type your own: "{words.move} NAME".'
        choices = (Choice(f"{words.move} {one}", one) for one in naming.suggestions(state, word)[:NAMES_OFFERED])
        raise Unfinished(question, Menu(question, tuple(choices), words.move))
    words.said.append(chosen)
    change = f"to call the {naming.called(state, word)} {chosen}"
    return _amending(mover, replace(proposal, names=proposal.names | {word: chosen}), change)


def decide(mover: Mover) -> Plan:
    proposal, card = _open_proposal(mover), mover.state.unlocked.decision
    if not (card and mover.state.ending):
        raise NotNow("The story has no decision for the group to make now.")
    labels = {word: option.label for word, option in zip(OPTIONS, card.options, strict=False)}
    options = Vocabulary("option", {word: (label, *OPTIONS[word]) for word, label in labels.items()})
    same = 'That is what the proposal says already. To take it, say "agree".'
    proposed = list(OPTIONS)[proposal.option]
    which = Argument("What should the group do?", options, lambda one: same if one == proposed else None, before="to")
    word = mover.words.pick(which)
    label = labels[word].replace("{", "{{").replace("}", "}}")  # the log's text is a format string
    return _amending(mover, replace(proposal, option=list(OPTIONS).index(word)), f'a different decision: "{label}"')


def upgrade(mover: Mover) -> Plan:
    state, words, proposal = mover.state, mover.words, _open_proposal(mover, True)
    texts = dict(zip(PLACES, upgrades.wordings(state, proposal.upgrades), strict=False))
    none = "No such upgrade is left to take."
    question = "The group takes two upgrades. Which one do you want to change?"
    which = Argument(
        question, PLACES, lambda one: None if one in texts else none, none, texts.__getitem__, before="the"
    )
    place = list(PLACES).index(words.pick(which))
    sheet = upgrades.StickerSheet(state, proposal.upgrades[:place])
    chosen: upgrades.Words = ()
    while (candidates := sheet.next_words(chosen)) is not None:
        chosen = (*chosen, words.pick(_next_word(mover, sheet, chosen, candidates)))
    wanted = [*proposal.upgrades[:place], chosen, *proposal.upgrades[place + 1 :]]
    change = f"a different {list(PLACES)[place]} upgrade: {sheet.wording(chosen)}"
    return _amending(mover, replace(proposal, upgrades=upgrades.complete_choice(state, wanted)), change)


def _next_word(mover: Mover, sheet: upgrades.StickerSheet, so_far: upgrades.Words, candidates: list[str]) -> Argument:
    box, known = mover.box, sheet.unlocked.known

    def objection(word: str) -> str | None:
        if why := sheet.objection((*so_far, word)):
            return why
        # A kind with nothing to take is left out of menus. A typist is told what is wrong with their own choice.
        hopeless = mover.words.at_end and not any(sheet.allowed((*so_far, word)))
        return "No upgrade of that kind can be taken after this game." if hopeless else None

    def detail(word: str) -> str:
        return thing.brief if isinstance(thing := known.get(word), Described) else box.colour_of(word) or ""

    if not so_far:
        kinds = Vocabulary("kind of upgrade", upgrades.KINDS)
        return Argument("Which kind of upgrade do you want instead?", kinds, objection, before="to|for a|an|the")
    vocabulary = box.colour_words if so_far == ("mutation",) else box.city_words
    if not set(candidates) <= set(vocabulary):
        vocabulary = Vocabulary("choice", {word: (known[word].name,) for word in candidates})
    question, before, after = QUESTIONS[so_far[0]][len(so_far) - 1]
    question = question.format(*map(sheet.unlocked.name, so_far[1:]))
    return Argument(question, vocabulary, objection, detail=detail, among=candidates, before=before, after=after)


def _answered(proposal: Proposal, seat: int, objects: bool) -> Proposal:
    objectors = {*proposal.objectors, seat} if objects else set(proposal.objectors) - {seat}
    kept = {word: answer for word, answer in proposal.kept_answers.items() if word != seat_word(seat)}
    return replace(proposal, objectors=tuple(sorted(objectors)), kept_answers=kept)


def agree(mover: Mover) -> Plan:
    if not mover.state.asked_of(mover.seat):
        raise NotNow(f"You have agreed already. {waiting_for(mover.state, mover.names)}")

    def carry_out(play: Play) -> None:
        state = play.state
        play.log("agreed", seat=mover.seat)
        if proposal := state.proposal:
            state.proposal = _answered(proposal, mover.seat, objects=False)
            if not state.asks:
                adopt(play)

    return Plan(carry_out)


def object_to(mover: Mover) -> Plan:
    proposal = _open_proposal(mover)
    if mover.seat in proposal.objectors:
        raise IllegalMove("You have objected already. Amend the proposal, or agree to it.")

    def carry_out(play: Play) -> None:
        play.state.proposal = _answered(proposal, mover.seat, objects=True)
        if not play.state.asked_of(mover.seat):  # it is still the one question, which one button answers for all
            play.state.asks.append(replace(play.state.asks[0], seat=mover.seat))
        play.log("objected", seat=mover.seat)

    return Plan(carry_out, aside=True)


def adopt(play: Play) -> None:
    """Carry out the agreed proposal: deal the cards before a game, or apply the upgrades after it."""
    state, proposal = play.state, play.state.proposal
    assert proposal
    named = naming.names_due(state, proposal)
    state.proposal, state.asks = None, []
    state.ledger.names |= named
    if not state.ending:
        setup.deal(play, proposal)
        return
    play.log("upgraded", upgrades=upgrades.wordings(state, proposal.upgrades), diseases=named)
    for taken in proposal.upgrades:
        upgrades.apply_upgrade(state.ledger, taken)
    deck.decide(play, proposal.option)


def _explained(state: State, upgrade: upgrades.Words) -> str:
    """Return what an upgrade's sticker does, in brackets, or "" if it needs no explanation."""
    match upgrade:
        case ("event", sticker, _) | ("character", _, sticker, *_):
            brief = state.unlocked.lookup(Described, sticker).brief
            return f" ({brief[:1].lower()}{brief[1:]})"
    return ""


def _other_options(state: State, proposal: Proposal) -> dict[str, str]:
    """Return the label of each option that is open and not proposed, by the move that proposes it."""
    options = card.options if (card := state.unlocked.decision) and state.ending else ()
    moves = (f"decide {word}" for word in OPTIONS)
    return {move: one.label for move, one in zip(moves, options, strict=False) if one != options[proposal.option]}


def _decision_wording(state: State, proposal: Proposal) -> str:
    if not (card := state.unlocked.decision):
        return ""
    others = "".join(f' Or "{move}": {label}.' for move, label in _other_options(state, proposal).items())
    return f"Your decision on {card.title}, which changes the story: {card.options[proposal.option].label}.{others} "


def wording(state: State, names: Names) -> str:
    proposal = state.proposal
    assert proposal
    called, name = state.ledger.names | naming.names_due(state, proposal), state.unlocked.name
    if state.ending:
        diseases = "".join(
            f" Name the {colour} disease {called[colour]}." for colour in naming.unnamed(state, proposal)
        )
        chosen = zip(upgrades.wordings(state, proposal.upgrades), proposal.upgrades, strict=True)
        texts = "; ".join(wording + _explained(state, upgrade) for wording, upgrade in chosen) or "none is left"
        result = "win" if state.ending == "won" else "loss"
        return f"{_decision_wording(state, proposal)}Upgrades after this {result}: {texts}.{diseases}"
    team = "; ".join(
        f"{names[seat]} as {name(role)}" + (f" ({called[role]})" if role in called else "")
        for seat, role in enumerate(proposal.characters)
    )
    corrected = f" (corrected from {state.ledger.funding})" if proposal.funding != state.ledger.funding else ""
    events = ", ".join(map(name, proposal.events)) or "none"
    return (
        f"{team}. Start in {card_name(proposal.start)}. Funding {proposal.funding}{corrected}. Funded Events: {events}."
    )


def decision(state: State, seat: int, key: str, names: Names) -> Decision:
    assert state.proposal
    objectors, task = state.proposal.objectors, "agree to the proposal or amend it"
    held_up = f" Objection from {listed(names[one] for one in objectors)}." if objectors else ""
    answers = [Choice("agree", "Agree", closes_undo=reveals_cards(state) and len(state.asks) == 1)]
    answers += (Choice(move, f"Instead: {label}") for move, label in _other_options(state, state.proposal).items())
    if seat not in objectors:
        answers.append(Choice("object", "Object"))
    if not state.ending:
        answers.append(Choice("character", "Change character"))
    elif state.proposal.upgrades:
        answers.append(Choice("upgrade", "Change an upgrade"))
    changes = terms.Changes(state, seat)
    return Decision(
        seat,
        key,
        task,
        wording(state, names) + held_up,
        task,
        tuple(answers),
        lapses_to="" if seat in objectors or changes.needing_an_answer else "agree",
        consent=True,
        amendment=changes.wording(names),
    )
