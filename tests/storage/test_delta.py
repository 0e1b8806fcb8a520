import json

from hypothesis import given
from hypothesis import strategies as st

from storage.delta import delta, patched

DOCUMENTS = st.recursive(
    st.none() | st.integers(0, 3) | st.sampled_from("abc"),
    lambda inner: st.lists(inner, max_size=5) | st.dictionaries(st.sampled_from(["", "a", "b"]), inner),
)


@given(DOCUMENTS, DOCUMENTS)
def test_a_stored_delta_turns_one_document_into_the_other(start, end):
    before = json.dumps(start)
    assert patched(start, json.loads(json.dumps(delta(start, end)))) == end
    assert json.dumps(start) == before


def test_a_delta_holds_only_what_changed():
    deck = list(range(50))
    assert delta({"deck": deck[2:], "turn": 3}, {"deck": deck, "turn": 3}) == [[["deck"], 0, 0, [0, 1]]]


@given(st.integers(0, 40), st.integers(-6, 6))
def test_a_list_that_slides_along_stores_only_its_ends(size, by):
    start, end = ([[f"round {at}", [at]] for at in range(first, first + size)] for first in (0, by))
    assert patched(start, changes := delta(start, end)) == end
    if size >= 16 and abs(by) <= 4:
        assert json.dumps(changes).count("round") == abs(by)
