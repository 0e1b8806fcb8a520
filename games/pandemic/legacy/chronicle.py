"""Describes a campaign so far: its calendar, characters, permanent changes and story."""

from games.pandemic.board import COLOURS
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy import objectives
from games.pandemic.legacy.board import FALLEN, MONTHS, MUTATIONS, PANIC_NAMES
from games.pandemic.legacy.campaign import Campaign
from games.pandemic.legacy.deck import announcement, resumes
from games.pandemic.legacy.permanent_changes import PermanentChanges
from games.pandemic.legacy.story.format import MONTH_WORDS, Character
from games.pandemic.legacy.unlocked import Unlocked, box_of
from games.text import listed

RESULTS = {(True,): "won", (False, True): "won on the second try", (False, False): "lost twice", (False,): "lost once"}


def chronicle(campaign: Campaign) -> list[str]:
    unlocked, ledger, due = campaign.unlocked, campaign.standing.ledger, campaign.next_game
    played = [f"{month} {RESULTS[*games]}" for month, games in zip(MONTHS, ledger.calendar(), strict=False) if games]
    lines = [
        f"{unlocked.title}: {due or 'the campaign is over'}.",
        f"Calendar: {'; '.join(played) or 'no game has been finished'}.",
        f"Funding: {ledger.funding}. Score so far: {ledger.score()}." if due else f"Final score: {ledger.score()}.",
        *(in_force(campaign) if due else ()),
        "Characters:",
        *(f"• {character(unlocked, ledger, role)}." for role in unlocked.every(Character)),
        *diseases(ledger),
        *permanent_marks(unlocked, ledger),
    ]
    for month, name in enumerate(MONTHS):
        if chapters := story_of(unlocked, month):
            lines += [f"The story, {name}:", *chapters]
    return [*lines, f"The Legacy deck resumes {resumes(unlocked.stop)}."] if unlocked.stop and due else lines


def in_force(campaign: Campaign) -> list[str]:
    """List the objectives, the story's rules and any decision that is open."""
    unlocked, ledger = campaign.unlocked, campaign.standing.ledger
    disease = box_of(unlocked, tuple(map(ledger.names.get, COLOURS))).disease
    lines = [f"• {objectives.described(unlocked, one, disease)}." for one in unlocked.objectives.values()]
    if lines and unlocked.stop and unlocked.stop.stop == MONTH_WORDS[ledger.month]:
        lines.insert(0, f"Objectives, until {MONTHS[ledger.month]}'s briefing:")
    elif lines:
        lines.insert(0, f"Objectives, {unlocked.objectives_needed[ledger.month]} needed:")
    if unlocked.rules:
        lines += ["Rules in force:", *(f"• {announcement(unlocked, rule)}" for rule in unlocked.rules)]
    if card := unlocked.decision:
        lines.append(f"To decide, with the upgrades: {' / '.join(option.label for option in card.options)}.")
    return lines


def story_of(unlocked: Unlocked, month: int) -> list[str]:
    return [f"{chapter.title}: {chapter.text}" for chapter in unlocked.chapters if chapter.month == month]


def character(unlocked: Unlocked, ledger: PermanentChanges, role: str) -> str:
    who = f"{unlocked.name(role)} {ledger.names.get(role, '')}".strip()
    if role in ledger.lost:
        return f"{who}: lost"
    stuck = {"upgrades": ledger.upgrades.get(role), "scars": ledger.scars.get(role)}
    lists = (f"{kind}: {', '.join(map(unlocked.name, words))}" for kind, words in stuck.items() if words)
    return "; ".join([who, *lists])


def diseases(ledger: PermanentChanges) -> list[str]:
    lines = []
    for colour in COLOURS:
        name, level = ledger.names.get(colour), ledger.mutations.get(colour, 0)
        gains = f": {'; '.join(list(MUTATIONS.values())[:level])}" if level else ""
        if name or level:
            lines.append(f"The {colour} disease, {name}{gains}." if name else f"The {colour} disease{gains}.")
    return lines


def permanent_marks(unlocked: Unlocked, ledger: PermanentChanges) -> list[str]:
    def cities(words: list[str]) -> str:
        return listed(map(card_name, sorted(words)))

    lines = [f"Starting stations: {cities(ledger.stickers) or 'none'}."]
    if ledger.ruins:
        lines.append(f"Starting stations destroyed: {cities(ledger.ruins)}.")
    lines += [f"{unlocked.name(word)}, for good: {cities(list(at))}." for word, at in ledger.structures.items()]
    for level in range(FALLEN, 0, -1):
        if those := [city for city, panic in ledger.panic.items() if panic == level]:
            lines.append(f"Panic {level}, {PANIC_NAMES[level]}: {cities(those)}.")
    stuck = listed(f"{unlocked.name(event)} on {card_name(city)}" for city, event in sorted(ledger.events.items()))
    return [*lines, f"Unfunded Events: {stuck}."] if stuck else lines
