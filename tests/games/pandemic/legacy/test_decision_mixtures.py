"""`campaign check` follows every mixture of a story's options."""

import pytest

from games.pandemic.legacy.story.file import read_file
from games.pandemic.legacy.story.format import MONTH_WORDS
from games.refusals import Refusal


def story(decisions, last_cards=""):
    """A file with a decision between the dossiers aN and bN in each of its first months, and one month more."""
    text = f'format = "turnpost-campaign"\nversion = 2\ntitle = "T"\nobjectives_needed = {[1] * (decisions + 1)}\n'
    text += '[objective.cures]\nname = "Cures"\ngoal = "cure"\n[[deck]]\ntitle = "T"\ntext = "T"\nadd = ["cures"]\n'
    for number in range(decisions):
        options = f'[{{ label = "A", open = "a{number}" }}, {{ label = "B", open = "b{number}" }}]'
        text += f'[[deck]]\ntitle = "T"\ntext = "T"\noptions = {options}\n'
        text += f'[[deck]]\nstop = "{MONTH_WORDS[number + 1]}"\n'
        text += "".join(f'[dossier.{side}{number}]\ntitle = "T"\ntext = "T"\n' for side in "ab")
    return (text + last_cards).encode()


def card(after, destroy=()):
    return f'[[deck]]\ntitle = "T"\ntext = "T"\nafter = {list(after)}\ndestroy = {list(destroy)}\n'


@pytest.mark.parametrize("mixture", [("a0", "b1"), ("b0", "a1")])
def test_a_month_that_only_one_mixture_leaves_unwinnable_is_found(mixture):
    read_file(story(2, card(mixture)))
    broken = story(2, card(mixture, ["cures"]) + '[[deck]]\nstop = "april"\n').replace(b"[1, 1, 1]", b"[1, 1, 1, 1]")
    with pytest.raises(Refusal, match="April needs 1 objective met"):
        read_file(broken)


def test_branches_that_rejoin_count_as_one_and_too_many_that_do_not_are_refused():
    read_file(story(11))
    with pytest.raises(Refusal, match="over 100 different branches"):
        read_file(story(7, card(f"a{number}" for number in range(7))))
