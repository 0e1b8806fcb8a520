"""Names for characters and diseases: reading the group's own, and suggesting defaults."""

import unicodedata

from games.move_parser import MoveParser
from games.pandemic.board import COLOURS
from games.pandemic.legacy.state import Proposal, State
from games.pandemic.legacy.unlocked import CIVILIANS
from games.refusals import Ambiguous, IllegalMove
from games.text import one_line
from games.vocabulary import move_words

LONGEST_NAME = 24
PROPOSAL_MOVES = ("agree", "object", "character", "fund", "funding", "start", "upgrade", "name", "call", "decide")
QUOTES = "\"“”‘’'"
SEPARATORS = (":", "-", "–", "—", "=")
PEOPLE = (
    *("Noor Haddad", "Tomas Brandt", "Imani Okoro", "Wen Jiang", "Rosa Quispe", "Arjun Nair"),
    *("Freya Lund", "Kofi Mensah", "Yuki Mori", "Mateo Silva", "Leila Aziz", "Owen Pryce"),
)
DISEASES = ("Harbour Cough", "Ember Fever", "Soot Lung", "Marsh Ague", "The Shivers", "Glass Eye")


def unnamed(state: State, proposal: Proposal) -> list[str]:
    """Return the characters about to be played for the first time, or the diseases just eradicated."""
    due = state.eradicated if state.ending else proposal.characters
    return [word for word in due if word not in state.ledger.names and word not in CIVILIANS]


def called(state: State, word: str) -> str:
    """Return the label of what is being named: "Medic", or "red disease"."""
    return f"{word} disease" if word in COLOURS else state.unlocked.name(word)


def suggestions(state: State, word: str) -> list[str]:
    stock = DISEASES if word in COLOURS else PEOPLE
    first = (list(COLOURS) if word in COLOURS else [r for r in state.box.roles if r not in CIVILIANS]).index(word)
    ordered = [stock[(first + step) % len(stock)] for step in range(len(stock))]
    return [name for name in ordered if name not in state.ledger.names.values()] or ordered


def names_due(state: State, proposal: Proposal) -> dict[str, str]:
    """Return the names that adopting the proposal would give, with defaults where none was chosen."""
    return {word: proposal.names.get(word) or suggestions(state, word)[0] for word in unnamed(state, proposal)}


def typed_name(words: MoveParser, word: str) -> str:
    """Read the rest of the move as a name, spelt as it was typed, or "" if there is none. `word` is what it names."""
    parts = one_line(unicodedata.normalize("NFC", words.text)).split()
    # The parser drops a last "please", which here is part of the name.
    dropped = move_words(words.text)[-1] == "please" and words.rest[-1:] != ["please"]
    wanted = [*words.rest, "please"] if dropped else words.rest
    if not wanted:
        return ""
    tail = next((parts[at:] for at in range(len(parts)) if move_words(" ".join(parts[at:])) == wanted), ["?"])
    if word in COLOURS and tail[0] == "disease":
        del tail[0]
    if tail and tail[0] in SEPARATORS:
        del tail[0]
    name = " ".join(tail)
    if name[:1] in QUOTES and name[-1:] in QUOTES:
        name = name[1:-1].strip()
    if len(name) > LONGEST_NAME or not all(unicodedata.category(c)[0] in "LNM" or c in " .,'’-" for c in name):
        allowed = "letters, digits, spaces, hyphens, apostrophes, commas and full stops"
        raise IllegalMove(f"A name has up to {LONGEST_NAME} {allowed}.")
    for part in name.split(",")[1:]:
        if (first := "".join(move_words(part)[:1])) in PROPOSAL_MOVES:
            raise Ambiguous(f'Is "{first}" part of the name, or another move? Drop the comma, or put ; in its place.')
    words.rest.clear()
    return name
