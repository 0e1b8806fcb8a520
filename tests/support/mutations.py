"""Small changes to a legal move, each of which changes what it says. A game's own test judges the results."""

from dataclasses import dataclass

WORDS = {
    "number": ("0", "1", "2", "3", "5", "12", "50", "two", "1.5"),
    "sign": ("+", "-1", "+1", "%", "50%", "/", "?", "<", ">", "="),
    "preposition": ("to", "from", "with", "for", "in", "at", "by", "via", "of", "on", "without", "before", "after"),
    "negation": ("not", "don't", "no", "never", "except", "nothing"),
    "condition": ("if", "unless", "or", "maybe", "when", "until", "if possible", "next turn"),
}


@dataclass(frozen=True)
class Mutation:
    """A move with `word` put between `before` and `after`, in place of `replaced` unless that is empty."""

    kind: str
    """A key of WORDS, or "name"."""
    before: tuple[str, ...]
    word: str
    after: tuple[str, ...]
    replaced: str = ""

    @property
    def text(self):
        return " ".join((*self.before, self.word, *self.after))


def mutations(move, names, random, count):
    """Insert a word, or change any but the first. `names` are the game's places, pieces and players."""
    words, choices = tuple(move.split()), WORDS | {"name": tuple(names)}
    for _ in range(count):
        kind = random.choice([*choices, "name", "preposition"])
        word, at = random.choice(choices[kind]), random.randint(0, len(words))
        changes = 0 < at < len(words) and word != words[at] and random.random() < 0.4
        yield Mutation(kind, words[:at], word, words[at + changes :], words[at] if changes else "")
