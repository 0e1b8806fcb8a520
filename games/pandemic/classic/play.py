"""The ways that Pandemic's own pieces are moved."""

from games.pandemic import play
from games.pandemic.classic.state import State, W


class WorldPlay(play.Play[W]):
    """A move in progress in any game on the world map."""

    def turn_infection_card(self, from_bottom: bool) -> str:
        city = super().turn_infection_card(from_bottom)
        state, left = self.state, len(self.decks.infection)
        state.foreseen, state.forecast_depth = (
            min(max(0, cards - (not from_bottom)), left) for cards in (state.foreseen, state.forecast_depth)
        )
        return city

    def intensify(self) -> None:
        self.state.foreseen = 0
        if self.state.forecast_depth:
            self.state.forecast_depth += len(self.state.infection_discards)
        super().intensify()

    def spend_event(self, seat: int, card: str) -> None:
        if card == self.state.stored:
            self.state.stored = ""
            self.state.spent_events.append(card)
        else:
            super().spend_event(seat, card)

    def build_station(self, seat: int, city: str, moved_from: str | None) -> None:
        if moved_from:
            self.state.stations.remove(moved_from)
        self.state.stations.append(city)
        self.mark("station", city)
        self.log("station", seat=seat, city=city, moved_from=moved_from)

    def before_outbreak(self, city: str) -> None:
        """Apply whatever else an outbreak does to its city. Legacy overrides this."""

    def after_a_move(self) -> None:
        """Let the Medic clear cured colours, and eradicate any cured colour that has no cubes."""
        state = self.state
        for colour in state.cured:
            for seat, player in enumerate(state.players):
                while player.role == "medic" and player.city in state.cubes[colour]:
                    self.remove_cube(seat, player.city, colour)
            if not state.cubes[colour] and colour not in state.eradicated:
                state.eradicated.append(colour)
                self.log("eradicated", colour=colour)


Play = WorldPlay[State]
