"""The ways that Iberia's own pieces are moved, and the `Mover` type for its state."""

from games.pandemic import mover, play
from games.pandemic.iberia.board import CITIES, link
from games.pandemic.iberia.state import HELD_FOR_A_HOSPITAL, State
from games.pandemic.state import Asked

Mover = mover.Mover[State]


class Play(play.Play[State]):
    """A move in progress in Iberia."""

    def move_pawn(self, seat: int, city: str) -> None:
        super().move_pawn(seat, city)
        if self.state.players[seat].role == "nurse":
            self.state.prevention = ""
            self.answered(Asked.PREVENT, seat)  # on a route of several legs, only the last placing counts
            self.ask(Asked.PREVENT, [seat])

    def add_tokens(self, seat: int, region: str, wanted: int, card: str | None = None) -> None:
        tokens = min(wanted, self.state.tokens_left)
        self.state.tokens[region] = self.state.tokens.get(region, 0) + tokens
        self.mark("purified", region)
        self.log("purified", seat=seat, region=region, tokens=tokens, card=card)

    def lay_railroads(self, seat: int, links: list[tuple[str, str]]) -> None:
        for ends in links:
            self.state.railroads.append(link(*ends))
            self.mark("railroad", *link(*ends))
        self.log("railroads", seat=seat, links=[list(ends) for ends in links])

    def place_hospital(self, seat: int, city: str) -> None:
        colour = CITIES[city].colour
        moved_from = self.state.hospitals.get(colour)
        self.log("hospital", seat=seat, city=city, moved_from=moved_from)
        self.state.hospitals[colour] = city
        self.mark("hospital", city)
        if self.state.patients:
            for _ in range(self.state.cubes[colour].get(city, 0)):
                self.remove_cube(seat, city, colour)
            if not moved_from:
                self.log("released", seat=seat, tokens=HELD_FOR_A_HOSPITAL)
