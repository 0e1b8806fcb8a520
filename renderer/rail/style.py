"""What the pictures say about the rules in which a title can differ from the usual ones."""

from games.interface import Names
from games.rail.specs import Private
from games.rail.state import State
from games.text import listed
from renderer.rail.tables import privates
from renderer.rail.tables.sheet import Sheet


class Style:
    """The words for a title with a waterfall auction and full capitalisation. Any other title overrides some."""

    has_privates_sheet = True
    """Otherwise the holdings sheet says all that there is to say about privates."""

    def private_figures(self, state: State, private: Private) -> str:
        """Return what follows an owned private's symbol in the holdings."""
        return str(private.face_value)

    def private_figures_key(self, state: State) -> str:
        return "After each private: its face value."

    def private_facts(self, state: State, names: Names, private: Private) -> list[str]:
        """Describe an open private, in sentences."""
        return privates.facts(state, names, private)

    def in_play(self, state: State, names: Names) -> list[str]:
        """Describe the private that is being auctioned, in sentences."""
        return privates.contest(state, names)

    def draw_offer(self, sheet: Sheet, state: State, names: Names) -> None:
        """Add the privates that the bank is selling to the holdings sheet."""
        privates.draw_list(sheet, state, names, "Privates on offer", privates.unsold(state))

    def offer_text(self, state: State, names: Names) -> list[str]:
        return privates.list_text(state, names, privates.unsold(state))

    def share_rules(self, state: State) -> str:
        title = state.title
        floats = f"A company floats once {title.shares.float_percent}% has left the {title.words.unsold}."
        return f"Holding limit {state.limits.holding_percent}%. {floats}"

    def how_to_start(self, state: State) -> str:
        return f"Its par price can be {listed(map(state.title.money, state.title.market.pars), 'or')}."

    def also_in_phase(self, phase: int) -> tuple[str, ...]:
        """Return whatever a phase brings that its `Phase` does not say."""
        return ()

    def without_a_train(self, company: str, director: str) -> str:
        """Say what follows when the operating company has no train. `director` is a name, with their cash."""
        return f"{company} has no train. If it has a route it must buy one, and {director}, pays what it cannot."

    def tile_note(self, state: State) -> str:
        """Return any limit on the tiles of an available colour, to follow that colour's name."""
        return ""

    def terrain_note(self) -> str:
        """Return what follows a hex's terrain cost."""
        return "for the next tile"
