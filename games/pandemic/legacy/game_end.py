"""Works out the campaign that follows a game, whether it was finished, abandoned or voided."""

from dataclasses import replace

from games.campaigns import ExitKind
from games.chance import RecordedShuffles
from games.pandemic.legacy import deck, proposals
from games.pandemic.legacy.campaign import Campaign, CampaignState
from games.pandemic.legacy.play import Play
from games.pandemic.legacy.serialization import origin_of
from games.pandemic.legacy.state import State
from games.pandemic.position import Position


def campaign_after(position: Position[State], exit_kind: ExitKind) -> Campaign:
    origin, state = origin_of(position), position.state
    if exit_kind == ExitKind.VOID:
        return replace(origin, standing=_voided(origin, state))
    if exit_kind == ExitKind.ABANDONED:
        state = _abandoned(position)
    untold = len(state.bookmark.heard) - len(position.state.bookmark.heard)
    return replace(origin, standing=CampaignState(state.ledger, state.bookmark, untold))


def _voided(origin: Campaign, state: State) -> CampaignState:
    """Discard a game's own changes, but keep what its story cards did, as they will not be read again.

    Cards read after its end go back into the deck, since they depend on a result that no longer stands.
    """
    ledger, bookmark = origin.standing.ledger.copy(), state.read_in_play or state.bookmark
    for entry in bookmark.heard[len(origin.standing.bookmark.heard) :]:
        for effect in entry.passage(origin.story.script).effects:
            if len(state.players) in effect.players:
                ledger.apply_lasting(effect)
    return CampaignState(ledger, bookmark)


def _abandoned(position: Position[State]) -> State:
    """Finish an abandoned game: as a loss with no upgrades, unless it had already ended."""
    play = Play(position, RecordedShuffles([]))
    state, played_out = play.state, bool(position.state.ending)
    if not played_out:
        state.proposal = None
        play.end_game("abandoned")
    for seat in list(state.scars_due):
        if scars := state.scars_open_to(seat):
            play.scar(seat, scars[0])
    play.finish_game()
    if played_out and state.proposal:
        proposals.adopt(play)
    deck.decide(play, 0)
    return state
