"""A campaign so far, in words."""

from games.pandemic.board import COLOURS
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy.board import FALLEN, MONTHS, MUTATIONS, PANIC_NAMES
from games.pandemic.legacy.campaign import Campaign
from games.pandemic.legacy.deck import resumes
from games.pandemic.legacy.kit import Kit
from games.pandemic.legacy.ledger import Ledger
from games.pandemic.legacy.story.format import Character
from games.text import listed

RESULTS = {(True,): "won", (False, True): "won on the second try", (False, False): "lost twice", (False,): "lost once"}


def chronicle(campaign: Campaign) -> list[str]:
    kit, ledger, due = campaign.kit, campaign.standing.ledger, campaign.next_game
    played = [f"{month} {RESULTS[*games]}" for month, games in zip(MONTHS, ledger.calendar(), strict=False) if games]
    lines = [
        f"{kit.title}: {due or 'the campaign is over'}.",
        f"Calendar: {'; '.join(played) or 'no game has been finished'}.",
        f"Funding: {ledger.funding}. Score so far: {ledger.score()}." if due else f"Final score: {ledger.score()}.",
        "Characters:",
        *(f"• {character(kit, ledger, role)}." for role in kit.every(Character)),
        *diseases(ledger),
        *permanent_marks(kit, ledger),
    ]
    for month, name in enumerate(MONTHS):
        if told := story_of(kit, month):
            lines += [f"The story, {name}:", *told]
    return [*lines, f"The Legacy deck resumes {resumes(kit.stop)}."] if kit.stop and due else lines


def story_of(kit: Kit, month: int) -> list[str]:
    return [f"{chapter.title}: {chapter.text}" for chapter in kit.chapters if chapter.month == month]


def character(kit: Kit, ledger: Ledger, role: str) -> str:
    who = f"{kit.name(role)} {ledger.names.get(role, '')}".strip()
    if role in ledger.lost:
        return f"{who}: lost"
    stuck = {"upgrades": ledger.upgrades.get(role), "scars": ledger.scars.get(role)}
    return "; ".join([who, *(f"{kind}: {', '.join(map(kit.name, words))}" for kind, words in stuck.items() if words)])


def diseases(ledger: Ledger) -> list[str]:
    lines = []
    for colour in COLOURS:
        name, level = ledger.names.get(colour), ledger.mutations.get(colour, 0)
        gains = f": {'; '.join(list(MUTATIONS.values())[:level])}" * bool(level)
        if name or level:
            lines.append(f"The {colour} disease{f', {name}' * bool(name)}{gains}.")
    return lines


def permanent_marks(kit: Kit, ledger: Ledger) -> list[str]:
    def cities(words: list[str]) -> str:
        return listed(map(card_name, sorted(words)))

    lines = [f"Starting stations: {cities(ledger.stickers) or 'none'}."]
    lines += [f"Starting stations destroyed: {cities(ledger.ruins)}."] * bool(ledger.ruins)
    lines += [f"{kit.name(word)}, for good: {cities(list(at))}." for word, at in ledger.structures.items()]
    for level in range(FALLEN, 0, -1):
        if those := [city for city, panic in ledger.panic.items() if panic == level]:
            lines.append(f"Panic {level}, {PANIC_NAMES[level]}: {cities(those)}.")
    stuck = listed(f"{kit.name(event)} on {card_name(city)}" for city, event in sorted(ledger.events.items()))
    return lines + [f"Unfunded Events: {stuck}."] * bool(stuck)
