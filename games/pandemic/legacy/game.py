"""Pandemic Legacy as the referee sees it. One game is one try at one month."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from games import campaigns
from games.chance import Chance
from games.interface import Decision, LogEvent, Names, Outcome, Preferences, Result, Topic, placeholder_names, seat_word
from games.pandemic import automatic
from games.pandemic.box import Card
from games.pandemic.classic.cards import card_name
from games.pandemic.decisions import briefing
from games.pandemic.game import PandemicGame
from games.pandemic.legacy import (
    campaign,
    chronicle,
    game_end,
    moves,
    objectives,
    proposals,
    serialization,
    teammate,
    terms,
)
from games.pandemic.legacy.campaign import Campaign, CampaignState, game_name
from games.pandemic.legacy.narration import Narrator
from games.pandemic.legacy.odds import Odds
from games.pandemic.legacy.overview import Overview, overview
from games.pandemic.legacy.setup import set_up
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.file import read_file
from games.pandemic.legacy.story.format import Described, Event, kind_of
from games.pandemic.legacy.story.packing import our_story, packed
from games.pandemic.legacy.topics import TOPICS, topics_of
from games.pandemic.legacy.unlocked import unlocked_by
from games.pandemic.odds.rules import odds_rules
from games.pandemic.position import Position, View
from games.pandemic.recap import margins
from games.pandemic.setup import OPTIONS
from games.pandemic.state import Ask, Asked
from games.pandemic.turn import AFTER_EPIDEMIC
from games.playout import uniform_random_move
from games.refusals import Refusal
from games.text import listed

odds_rules.register(State, Odds)

CHANGE_INFECTION = ("forecast", "quiet night", "remove cubes", "cards for cubes")
AGREEABLE = 0.8
"""How often a random player agrees. Each amendment asks everybody again, so an even choice would hardly ever pass."""


class Legacy(PandemicGame[State]):
    """The `Game` for Pandemic Legacy, with its campaign."""

    name = "legacy"
    title = "Pandemic Legacy"
    players = range(2, 5)
    length = "12 to 24 games of 1 to 2 weeks"
    options = tuple(option for option in OPTIONS if option.key == "odds")
    preferences = automatic.PREFERENCES
    topics = TOPICS
    example = "go chicago; treat; direct paris; build; end"
    state_type = State
    narrator = Narrator
    edition_of = staticmethod(moves.edition_of)
    advice = staticmethod(teammate.advice)
    to_json = staticmethod(serialization.to_json)
    from_json = staticmethod(serialization.from_json)

    def new_campaign(self, file: bytes | None) -> campaigns.Campaign:
        return campaign.to_json(Campaign(our_story() if file is None else packed(read_file(file)), CampaignState()))

    def set_up(self, players: int, options: Mapping[str, str], chance: Chance) -> Outcome[Position[State]]:
        return self.set_up_in(self.new_campaign(None), players, options, chance)

    def set_up_in(
        self, stored: campaigns.Campaign, /, players: int, options: Mapping[str, str], chance: Chance
    ) -> Outcome[Position[State]]:
        if not (loaded := campaign.from_json(stored)).next_game:
            raise Refusal("This campaign is over.")
        return set_up(loaded, players, chance).outcome("")

    def reseated(self, stored: campaigns.Campaign, former_seats: Sequence[int | None], /) -> campaigns.Campaign:
        ledger = (loaded := campaign.from_json(stored)).standing.ledger
        played = dict[int | None, str](enumerate(ledger.team))
        ledger.team = [played.get(seat, "") for seat in former_seats]
        return campaign.to_json(loaded)

    def campaign_after(self, position: Position[State], how: campaigns.ExitKind, /) -> campaigns.Campaign:
        return campaign.to_json(game_end.campaign_after(position, how))

    def campaign_before(self, position: Position[State]) -> campaigns.Campaign:
        origin = serialization.origin_of(position)
        return campaign.to_json(
            replace(origin, story=campaign.without_sealed_parts(origin.story, position.state.bookmark))
        )

    def next_game(self, stored: campaigns.Campaign, /) -> str | None:
        return campaign.from_json(stored).next_game

    def calendar(self, stored: campaigns.Campaign, /) -> list[list[bool]]:
        loaded = campaign.from_json(stored)
        played = loaded.standing.ledger.calendar()
        return [played[month] if month < len(played) else [] for month in range(len(loaded.unlocked.objectives_needed))]

    def chronicle(self, stored: campaigns.Campaign, /) -> list[str]:
        return chronicle.chronicle(campaign.from_json(stored))

    def campaign_picture(self, stored: campaigns.Campaign, /) -> Overview:
        return overview(campaign.from_json(stored))

    def topics_in(self, position: Position[State]) -> tuple[Topic, ...]:
        return topics_of(position.state.unlocked)

    def stage(self, position: Position[State]) -> str:
        state = position.state
        return f"{game_name(state.month, state.retry)}, {'end' if state.ending else super().stage(position).lower()}"

    def decisions(self, position: Position[State], names: Names) -> tuple[Decision, ...]:
        """Return the open decisions. After a game ends, each headline begins with the result."""
        state = position.state
        if state.proposal:
            asked = tuple(proposals.decision(state, ask.seat, str(ask.serial), names) for ask in state.open_asks)
        else:
            asked = super().decisions(position, names)
        if not (result := self.narrator.endings.get(state.ending or "")):
            return asked
        lead = result[0].lower() + result[1:]
        return tuple(replace(one, headline=f"{lead} Now {one.headline}") for one in asked)

    def detail(self, state: State, ask: Ask) -> str:
        if ask.kind == Asked.SCAR:
            return f"Your {state.unlocked.name(state.players[ask.seat].role)} was caught in an outbreak."
        if ask.kind == Asked.PAUSE and state.pause and (colours := state.free_cures(ask.seat)):
            diseases = listed(map(state.box.disease, colours))
            return f"The game has paused {state.pause.moment}, in case you want to cure {diseases}."
        return ""

    def answer(self, view: View[State], ask: Ask, preferences: Preferences) -> str | None:
        state = view.state
        if state.proposal:
            return state.proposal.kept_answers.get(seat_word(ask.seat))
        if ask.kind == Asked.SCAR and len(scars := state.scars_open_to(ask.seat)) == 1:
            return f"scar {scars[0]}"
        if ask.kind == Asked.PAUSE and state.pause and state.free_cures(ask.seat):
            timely = preferences["pauses"] == "epidemic" and state.pause.moment == AFTER_EPIDEMIC
            return None if timely or preferences["pauses"] == "always" else "carry-on"
        guard = len(state.cured) > len(state.eradicated) and state.player_with("medic")
        kinds = (*CHANGE_INFECTION, *(["airlift"] if guard else []))
        useful = [word for word in state.box.events if state.unlocked.lookup(Event, word).does in kinds]
        return automatic.usual_answer(self.edition_of(state).effects, view, ask, preferences, useful)

    def random_move(self, position: Position[State], source: Random) -> tuple[int, str]:
        state = position.state
        if state.proposal and source.random() < AGREEABLE:
            return state.open_asks[0].seat, "agree"
        return uniform_random_move(self, position, placeholder_names(len(state.players)), source)

    def safe_move(self, view: View[State]) -> str:
        """Return a move for a silent player, which takes back any amendment that needs their own answer.

        The teammate is shown no stickers or mutations, or it might make room with an Event or a cure.
        """
        if view.state.proposal and view.seat is not None:
            return terms.Changes(view.state, view.seat).move_to_take_back() or "agree"
        state = view.state.copy()
        state.ledger.events, state.ledger.mutations = {}, {}
        return super().safe_move(replace(view, state=state))

    def skip_to(
        self, position: Position[State], seats: Sequence[int], first_move: str, names: Names
    ) -> Position[State]:
        """Skip to a later turn for a preview, without showing a lookout's cards or asking for scars."""
        later = super().skip_to(position, seats, first_move, names)
        later.state.looked, later.state.scars_due = 0, []
        return later

    def places(self, state: State, log_event: LogEvent) -> dict[str, str]:
        panic = {f"the panic in {card_name(city)}": str(state.panic(city))} if (city := log_event.get("city")) else {}
        return super().places(state, log_event) | panic

    def recap(self, position: Position[State], names: Names) -> list[str]:
        state = position.state  # cards that were read after the end may have changed the objectives
        in_play = unlocked_by(serialization.origin_of(position).story, state.read_in_play or state.bookmark)
        return [objectives.recap(replace(state, unlocked=in_play)), margins(position)]

    def briefing(self, view: View[State], names: Names) -> list[str]:
        state = view.state
        if state.proposal:
            if view.seat is not None and state.asked_of(view.seat):  # their decision shows the proposal
                return objectives.summary(state)
            return [f"Proposal: {proposals.wording(state, names)}", *objectives.summary(state)]
        box = state.box
        cured = listed(box.disease(c) + (" (eradicated)" if c in state.eradicated else "") for c in state.cured)
        *own, last = briefing(view, "Infection", f"Cured: {cured or 'none'}.", _introduction)
        if view.seat is not None:
            unlocked, player = state.unlocked, state.players[view.seat]
            stickers = (unlocked.lookup(Described, word) for word in state.stickers_on(player.role))
            own += [
                f"You have the {kind_of(sticker)} {sticker.name}: {_continuing(sticker.brief)}." for sticker in stickers
            ]
            for city, event in state.ledger.events.items():
                if city in player.hand:
                    own.append(f"Your {card_name(city)} card can also be played as {unlocked.name(event)}.")
            if cargo := state.carried[view.seat]:
                own.append(f"You carry {unlocked.name(cargo)}.")
        if named := listed(f"{name} is {colour}" for colour, name in box.disease_names.items()):
            own.append(f"Diseases: {named}.")
        skipped = " The next infection will be skipped." if state.quiet_night else ""
        return [*own, *objectives.summary(state), last + skipped]

    def result(self, position: Position[State], names: Names = ()) -> Result | None:
        state = position.state
        if state.asks or not (result := super().result(position)):
            return None
        return replace(result, summary=f"{game_name(state.month, state.retry)}. {result.summary}")


def _continuing(brief: str) -> str:
    return brief[:1].lower() + brief[1:]


def _introduction(character: Card) -> str:
    """Make a sentence of a character's brief, which has no subject."""
    return f"You are the {character.name}, who {_continuing(character.brief)}."
