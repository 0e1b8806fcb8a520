"""What has changed in a proposal since each player last accepted it, and which changes need their own answer."""

from dataclasses import replace

from games.interface import Names, seat_word
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy import naming, setup, upgrades
from games.pandemic.legacy.state import Proposal, State, Terms
from games.pandemic.legacy.unlocked import CIVILIANS
from games.text import listed

FUNDING, EVENTS, START, DECISION = "funding", "events", "start", "decision"
UPGRADES = ("upgrade first", "upgrade second")
CIVILIAN = "civilian"


def _character(seat: int) -> str:
    return f"character {seat_word(seat)}"


def terms_of(state: State, proposal: Proposal) -> Terms:
    """Split a proposal into terms, which can be compared one by one."""
    names = {f"name {word}": name for word, name in naming.names_due(state, proposal).items()}
    if state.ending:
        decided = {DECISION: card.options[proposal.option].label} if (card := state.unlocked.decision) else {}
        return decided | dict(zip(UPGRADES, map(" ".join, proposal.upgrades), strict=False)) | names
    team = {_character(seat): CIVILIAN if role in CIVILIANS else role for seat, role in enumerate(proposal.characters)}
    events = " ".join(sorted(proposal.events))
    return {FUNDING: str(proposal.funding), **team, **names, EVENTS: events, START: proposal.start}


def _accepted(state: State, proposal: Proposal) -> tuple[Terms, ...]:
    """Return the terms that each seat last accepted. Until an amendment, they are those of the first proposal."""
    if proposal.accepted:
        return proposal.accepted
    first = Proposal(upgrades=upgrades.complete_choice(state, ())) if state.ending else setup.first_proposal(state)
    return (terms_of(state, first),) * len(state.players)


def amended(state: State, before: Proposal, after: Proposal, amender: int) -> Proposal:
    """Return the new proposal, with its record of what each seat has accepted.

    The amender accepts only the terms that this amendment changes, as they may not have seen the others.
    """
    old, new = terms_of(state, before), terms_of(state, after)
    accepted = [terms if state.asked_of(seat) else old for seat, terms in enumerate(_accepted(state, before))]
    changed = {term: value for term, value in new.items() if value != old.get(term, value)}
    accepted[amender] = new | accepted[amender] | changed
    return replace(after, accepted=tuple(accepted))


def concerns_others(state: State, before: Proposal, after: Proposal, amender: int) -> bool:
    """Whether an amendment changes more than the name of the amender's own character."""
    own = {} if state.ending else {f"name {before.characters[amender]}": ""}
    return terms_of(state, before) | own != terms_of(state, after) | own


class Changes:
    """The terms that differ from those which one seat last accepted."""

    def __init__(self, state: State, seat: int) -> None:
        assert state.proposal
        self.state, self.proposal, self.seat = state, state.proposal, seat
        self.was, self.now = _accepted(state, self.proposal)[seat], terms_of(state, self.proposal)
        self.terms = [term for term, value in self.now.items() if self.was.get(term, value) != value]
        self.role = (state.ledger.team if state.ending else self.proposal.characters)[seat]

    @property
    def needing_an_answer(self) -> list[str]:
        """The changes that silence never accepts: to funding, or the seat's character, name or upgrades."""
        own = [FUNDING, _character(self.seat), f"name {self.role}"]
        for term in set(self.terms) & set(UPGRADES):
            if any(terms[term].split()[:2] == ["character", self.role] for terms in (self.was, self.now)):
                own.append(term)
        return [term for term in self.terms if term in own]

    def move_to_take_back(self) -> str | None:
        """Return an amendment that takes back a change which needs this seat's answer, if there is one."""
        state, was, needing = self.state, self.was, self.needing_an_answer
        if _character(self.seat) in needing:
            return f"character {was[_character(self.seat)]}"
        if (name := f"name {self.role}") in needing:
            return f"{name} {was[name]}"
        # Always to the campaign's own funding, or two silent players could each restore theirs for ever.
        if FUNDING in needing and self.proposal.funding != state.ledger.funding:
            return f"funding {state.ledger.funding}"
        for place, term in enumerate(UPGRADES):
            if term in self.terms and set(needing) & set(UPGRADES):
                sheet = upgrades.StickerSheet(state, self.proposal.upgrades[:place])
                if tuple(was[term].split()) in sheet.allowed():
                    return f"{term} {was[term]}"
        return None

    def wording(self, names: Names) -> str:
        """Describe the changes, or return "" if there are none."""
        if not self.terms:
            return ""
        text = f"The proposal has changed: {'; '.join(self._describe(term, names) for term in self.terms)}."
        return f"{text} Silence will not count as agreement." if self.needing_an_answer else text

    def _describe(self, term: str, names: Names) -> str:
        was, now, name = self.was[term], self.now[term], self.state.unlocked.name
        if term == FUNDING:
            return f"funding {now} (was {was})"
        if term == DECISION:
            return f'"{now}" in place of "{was}"'
        if term == START:
            return f"start in {card_name(now)} (was {card_name(was)})"
        if term == EVENTS:
            added = listed(name(event) for event in now.split() if event not in was.split())
            dropped = listed(name(event) for event in was.split() if event not in now.split())
            if added and dropped:
                return f"{added} in place of {dropped}"
            return f"with {added}" if added else f"without {dropped}"
        if term in UPGRADES:
            place = UPGRADES.index(term)
            sheet = upgrades.StickerSheet(self.state, self.proposal.upgrades[:place])
            return f"{sheet.wording(tuple(now.split()))} in place of {sheet.wording(tuple(was.split()))}"
        for seat in self.state.seats:
            if term == _character(seat):
                old, new = (name(CIVILIANS[seat] if role == CIVILIAN else role) for role in (was, now))
                return f"{names[seat]} as {new} (was {old})"
        return f"the {naming.called(self.state, term.removeprefix('name '))} is named {now} (was {was})"
