"""What the shared converter gives back from stored JSON."""

from games.rail.state import Stage
from games.serialization import converter


def test_a_stored_word_comes_back_as_its_enum_member():
    assert converter.structure("stock", Stage) is Stage.STOCK
