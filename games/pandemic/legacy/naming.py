"""Names for characters and diseases: the group's own, or ours until they think of better."""

import unicodedata

from games.pandemic.board import COLOURS
from games.pandemic.legacy.kit import CIVILIANS
from games.pandemic.legacy.state import Proposal, State
from games.prose import one_line
from games.reader import Reader
from games.refusals import IllegalMove
from games.vocabulary import plain_words

LONGEST_NAME = 24
PEOPLE = (
    *("Noor Haddad", "Tomas Brandt", "Imani Okoro", "Wen Jiang", "Rosa Quispe", "Arjun Nair"),
    *("Freya Lund", "Kofi Mensah", "Yuki Mori", "Mateo Silva", "Leila Aziz", "Owen Pryce"),
)
DISEASES = ("Harbour Cough", "Ember Fever", "Soot Lung", "Marsh Ague", "The Shivers", "Glass Eye")


def unnamed(state: State, proposal: Proposal) -> list[str]:
    """The characters about to be played for the first time, or the diseases that have just been eradicated."""
    due = state.eradicated if state.ending else proposal.characters
    return [word for word in due if word not in state.ledger.names and word not in CIVILIANS]


def suggestions(state: State, word: str) -> list[str]:
    stock = DISEASES if word in COLOURS else PEOPLE
    first = (list(COLOURS) if word in COLOURS else [r for r in state.box.roles if r not in CIVILIANS]).index(word)
    ordered = [stock[(first + step) % len(stock)] for step in range(len(stock))]
    return [name for name in ordered if name not in state.ledger.names.values()] or ordered


def names_due(state: State, proposal: Proposal) -> dict[str, str]:
    return {word: proposal.names.get(word) or suggestions(state, word)[0] for word in unnamed(state, proposal)}


def typed_name(words: Reader) -> str:
    """The rest of the move, as it was written."""
    parts = one_line(unicodedata.normalize("NFC", words.text)).split()
    tails = (" ".join(parts[at:]) for at in reversed(range(len(parts))))
    name = next((tail for tail in tails if plain_words(tail) == words.rest), "").strip("\"“”‘’' ")
    if not 0 < len(name) <= LONGEST_NAME or not all(unicodedata.category(c)[0] in "LNM" or c in " .'’-" for c in name):
        raise IllegalMove(f"A name has up to {LONGEST_NAME} letters, digits, spaces, hyphens, apostrophes and stops.")
    words.rest.clear()
    words.said.append(name)
    return name
