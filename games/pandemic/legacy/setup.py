"""Sets up a game: the board and briefing first, and the cards once the group has agreed its proposal."""

from collections.abc import Sequence
from dataclasses import replace

from games.chance import Chance
from games.pandemic import setup
from games.pandemic.classic.board import CITIES, HOME
from games.pandemic.classic.setup import largest_city
from games.pandemic.decks import with_epidemics
from games.pandemic.legacy import deck
from games.pandemic.legacy.board import EPIDEMIC_CARDS, SCAR_SLOTS
from games.pandemic.legacy.campaign import Campaign
from games.pandemic.legacy.effects import take_effect
from games.pandemic.legacy.play import Play
from games.pandemic.legacy.state import LegacyDecks, Proposal, State
from games.pandemic.legacy.story.format import MONTH_WORDS, Bonus, Character, Event
from games.pandemic.legacy.story.opening import OPENING
from games.pandemic.legacy.unlocked import CIVILIANS, unlocked_by
from games.pandemic.position import Position
from games.pandemic.state import Player


def set_up(campaign: Campaign, players: int, chance: Chance) -> Play:
    ledger, bookmark = campaign.standing.ledger, replace(campaign.standing.bookmark, players=players)
    state = State(
        [Player([]) for _ in range(players)],
        EPIDEMIC_CARDS,
        unlocked=unlocked_by(campaign.story, bookmark),
        bookmark=bookmark,
        ledger=ledger,
        month=ledger.month,
        retry=bool(ledger.calendar()[-1]),
        stations=list(ledger.stickers),
        structures={word: list(cities) for word, cities in ledger.structures.items()},
        carried=[""] * players,
        head_start=[0] * players,
    )
    play = Play(Position(state, LegacyDecks(list(CITIES), chance.shuffled(list(CITIES)), campaign)), chance)
    state = play.state
    _log_missed_passages(play)
    play.log("month", month=state.month, retry=state.retry)
    # The briefing is told first, but any cubes that it sends must find the others there.
    setup.infect_first_cities(play)
    first_cubes = play.log_events.pop()
    deck.update_story_pieces(play)
    deck.repeat_briefing(play)
    deck.log_rules_for_this_table(play)
    deck.read_on(play)
    cubes = [fact for fact in play.log_events if "cubes" in fact]
    play.log_events = [*(fact for fact in play.log_events if "cubes" not in fact), first_cubes, *cubes]
    for rule in state.unlocked.rules:
        for effect in rule.each_game:
            take_effect(play, effect, rule.name)
    play.propose(first_proposal(state))
    return play


def _log_missed_passages(play: Play) -> None:
    story, bookmark = play.origin.story, play.state.bookmark
    for at in range(len(bookmark.heard))[max(0, len(bookmark.heard) - play.origin.standing.untold) :]:
        before, after = (unlocked_by(story, replace(bookmark, heard=bookmark.heard[:end])) for end in (at, at + 1))
        deck.log_passage(play, bookmark.heard[at], before, after)


def characters(state: State) -> list[str]:
    return [role for role in state.unlocked.every(Character) if role not in state.ledger.lost]


def funded_events(state: State) -> list[str]:
    """List the funded Events. The story's come first, so that a group which just agrees gets to see them."""
    return sorted((word for word, e in state.unlocked.every(Event).items() if not e.stickers), key=OPENING.__contains__)


def starting_cities(state: State) -> list[str]:
    return sorted(state.stations) or [HOME]


def events_for(state: State, funding: int, wanted: Sequence[str] = ()) -> tuple[str, ...]:
    """Choose as many funded Events as the funding allows, starting with those wanted."""
    return tuple(dict.fromkeys([*wanted, *funded_events(state)]))[:funding]


def first_proposal(state: State) -> Proposal:
    """Return the default proposal. Each seat keeps its character, unless one more scar would lose it."""

    def at_risk(role: str) -> bool:
        return len(state.ledger.scars.get(role, ())) >= SCAR_SLOTS

    def cubes_around(city: str) -> int:
        return sum(sum(state.cubes_in(near).values()) for near in (city, *state.box.linked[city]))

    living = characters(state)
    kept = {seat: role for seat, role in zip(state.seats, state.ledger.team, strict=False) if role in living}
    kept = {seat: role for seat, role in kept.items() if not at_risk(role)}
    others = iter(sorted((role for role in living if role not in kept.values()), key=at_risk))
    team = tuple(kept.get(seat) or next(others, CIVILIANS[seat]) for seat in state.seats)
    funding = state.ledger.funding
    return Proposal(team, events_for(state, funding), max(starting_cities(state), key=cubes_around), funding)


def bonuses(state: State) -> list[Bonus]:
    earned = state.month > 0 and any(state.ledger.calendar()[state.month - 1])
    return [one for one in state.unlocked.every(Bonus).values() if earned and one.month == MONTH_WORDS[state.month]]


def deal(play: Play, proposal: Proposal) -> None:
    state, size = play.state, setup.STARTING_HAND[len(play.state.players)]
    state.ledger.funding, state.ledger.team = proposal.funding, list(proposal.characters)
    state.funded = sorted(proposal.events)
    cards, play.revealed = play.chance.shuffled([*CITIES, *state.funded]), True
    for seat, role in enumerate(proposal.characters):
        state.players[seat] = Player(cards[seat * size : (seat + 1) * size], role, proposal.start)
        play.log("character", player=seat, role=state.unlocked.name(role), name=state.ledger.names.get(role, ""))
    play.decks.player = with_epidemics(cards[len(state.players) * size :], EPIDEMIC_CARDS, play.chance)
    for bonus in bonuses(state):
        for effect in bonus.effects:
            take_effect(play, effect, bonus.name)
    state.active = state.holder(largest_city(state) or "") or 0
