"""What a game leaves of its campaign, however it was left."""

from dataclasses import replace

from games.campaigns import ExitKind
from games.chance import RecordedShuffles
from games.pandemic.legacy import proposals
from games.pandemic.legacy.campaign import Campaign, CampaignState
from games.pandemic.legacy.play import Play
from games.pandemic.legacy.serialization import origin_of
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.format import LASTING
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
    """The game's own marks are wiped. What its cards did stays, as they will not be read again.

    Those that followed its end go back, since they depend on a result that no longer stands.
    """
    ledger, bookmark = origin.standing.ledger.copy(), state.read_in_play or state.bookmark
    for heard in bookmark.heard[len(origin.standing.bookmark.heard) :]:
        for effect in heard.passage(origin.story.script).effects:
            if effect.do in LASTING:
                ledger.apply_lasting(effect)
    return CampaignState(ledger, bookmark)


def _abandoned(position: Position[State]) -> State:
    """Only a game that was played out earns upgrades."""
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
    return state
