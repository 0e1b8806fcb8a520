"""What follows a move automatically: objectives met, story cards read, and the end of the game."""

from games.pandemic.legacy import deck, objectives, upgrades
from games.pandemic.legacy.base_play import BasePlay
from games.pandemic.legacy.naming import names_due
from games.pandemic.legacy.state import Proposal
from games.pandemic.state import Asked


class Play(BasePlay):
    """A move in progress, which also checks objectives and reads the Legacy deck."""

    def between_cards(self) -> None:
        if not self.state.turn:
            return
        self.check_objectives()
        if not self.state.ending:
            deck.read_on(self)
        if self.revealed and not self.state.ending:
            self.check_objectives()
        self.ask_for_scars()

    def check_objectives(self) -> None:
        state = self.state
        self.after_a_move()
        for word, objective in state.unlocked.objectives.items():
            if word not in state.met and objectives.is_met(state, objective):
                state.met.append(word)
                self.log("objective", name=objective.name)
        if objectives.enough(state, state.met):
            self.end_game("won")

    def finish_game(self) -> None:
        state = self.state
        self.ask_for_scars()
        if state.scars_due or state.read_in_play:
            return
        state.read_in_play = state.bookmark
        state.ledger.record(state.ending == "won")
        deck.read_on(self)
        if state.ledger.month == len(state.unlocked.objectives_needed):
            state.ledger.names |= names_due(state, Proposal())
            self.log("campaign-over", score=state.ledger.score())
            return
        deck.open_loss_dossiers(self)
        month = state.ledger.month
        self.log("calendar", month=month, retry=month == state.month, funding=state.ledger.funding)
        self.propose(Proposal(upgrades=upgrades.complete_choice(state, ())))

    def propose(self, proposal: Proposal) -> None:
        """Put a proposal to everybody, including its amender, who can then go on amending."""
        self.state.proposal = proposal
        self.answered(Asked.PROPOSAL)
        self.ask(Asked.PROPOSAL, self.state.seats)
