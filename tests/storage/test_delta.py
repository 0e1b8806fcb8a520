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
