"""Narration: logged events in words, with one line for each turn."""

from collections import Counter
from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from games.interface import Line, LogEvent, Names
from games.rail.actions import BANK
from games.rail.phase_news import phase_news
from games.rail.shares import POOL
from games.rail.state import Stage
from games.rail.title import Title
from games.rail.train_names import train_label
from games.text import counted, listed

ENDINGS = {
    "bank": "The bank has broken and the game is over.",
    "stalemate": "No railway is left and nobody can or will begin one, so the game is over.",
    "bankruptcy": "A bankruptcy ends the game.",
    "stopped": "The game was ended early and scored as it stood.",
}
LAST_ROUND = {
    True: "This operating round is the last.",
    False: "The next operating round is the last.",
    None: "The game ends as soon as an operating round does.",
}
"""By whether the bank broke during an operating round, which a log of version 0.1.0 does not say."""
LAST_SET = {
    True: "This set of operating rounds is the last.",
    False: "The game ends after the next set of operating rounds.",
}
SKIPS = {
    "stock": "ended their turn",
    "track": "laid no more track",
    "station": "placed no station",
    "trains": "finished buying trains",
    "shares": "ended its turn",
    "privates": "ended its turn",
}
ROUTINE = ("pass", "drop out", "skip")
"""The kinds of event that say so little that several players' can share a line."""
SPELT = {2: "two", 3: "three", 4: "four"}
ROUND_NAMES = {"SR": "Stock round", "OR": "Operating round"}


class _Clause(NamedTuple):
    """Something that a player, or a company or private, did."""

    company: str
    player: str
    words: str
    routine: bool = False


def standings(title: Title, wealth: Sequence[int], names: Names) -> str:
    money = title.money
    order = sorted(range(len(wealth)), key=lambda seat: -wealth[seat])
    winners = [names[seat] for seat in order if wealth[seat] == max(wealth)]
    others = ", ".join(f"{names[seat]} {money(wealth[seat])}" for seat in order[len(winners) :])
    won = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'} with {money(max(wealth))}"
    return f"{won}, ahead of {others}." if others else f"{won}."


def last_rounds(title: Title, operating: bool | None) -> str:
    """Say when the game ends, now that the bank has broken."""
    return LAST_ROUND[operating] if Stage.CLOSURE in title.rounds else LAST_SET[bool(operating)]


def _paying(title: Title, fact: LogEvent, cost: int) -> str:
    money = title.money
    part = "all" if fact.get("helped") == cost else money(fact.get("helped", 0))
    helped = f" ({part} from its {title.words.director})" if fact.get("helped") else ""
    return f" for {money(cost)}{helped}" if cost else ""


def _from_privates(title: Title, fact: LogEvent) -> str:
    """The part of a company's earnings that its trains did not bring in."""
    if not (income := fact.get("privates")):
        return ""
    return f" (including {title.money(income)} from privates)" if income < fact["earnings"] else " (all from privates)"


def _trading_words(title: Title, fact: LogEvent, names: Names) -> str | None:
    """Return the words for a deal in shares or privates, to follow the name of whoever made it, or else None."""
    money = title.money
    match fact:
        case {"kind": "packet", "privates": privates, "cost": cost}:
            return f"was dealt {listed(privates)} for {money(cost)}"
        case {"kind": "pass", "forced": forced}:
            return "had nothing to do" if forced or fact.get("automatic") else "passed"
        case {"kind": "bid", "private": private, "price": price}:
            return f"bid {money(price)} for {private}"
        case {"kind": "drop out"}:
            return "dropped out"
        case {"kind": "won", "private": private, "price": price}:
            return f"won {private} for {money(price)}"
        case {"kind": "private bought", "private": private, "price": price}:
            return f"bought {private} for {money(price)}" if price else f"had to take {private} for nothing"
        case {"kind": "free share", "company": company}:
            return f"got a share of {company} with it"
        case {"kind": "private offer", "private": private, "seller": seller, "price": price}:
            return f"offered {names[seller]} {money(price)} for {private}"
        case {"kind": "private sold", "private": private, "seller": seller, "price": price}:
            return f"bought the private {private} from {names[seller]} for {money(price)}"
        case {"kind": "par", "company": company, "price": price, "cost": cost}:
            if not cost:
                return f"became {title.words.director} of {company} with a par price of {money(price)}"
            return f"started {company} at a par price of {money(price)}, paying {money(cost)}"
        case {"kind": "share removed", "company": company, "instead": True}:
            return f"removed the pool's last share of {company} from the game, instead of buying it"
        case {"kind": "share removed", "company": company}:
            return f"removed one of the pool's shares of {company} from the game"
        case {"kind": "buy", "company": company, "source": source, "price": price}:
            return f"bought a share of {company} from the {title.pile(source)} for {money(price)}"
        case {"kind": "sell", "company": company, "shares": shares, "total": total}:
            return f"sold {counted(shares, 'share')} of {company} for {money(total)}"
        case {"kind": "convert", "company": company}:
            return f"converted {company} to ten shares"
        case {"kind": "start", "company": company, "price": price, "private": private}:
            return f"started {company} at {money(price)}" + (f" with {private}" if private else "")
        case {"kind": "exchange offer", "private": private, "company": company}:
            return f"offered {private} for a share of {company}"
        case {"kind": "exchange", "private": private, "company": company, "source": source, "paid": paid}:
            return f"exchanged {private} for a share of {company} from the {title.pile(source)}" + (
                f", and {company} got {money(paid)}" if paid else ""
            )
        case {"kind": "answer", "agreed": agreed}:
            return "agreed" if agreed else "refused"
        case {"kind": "counter-offer", "price": price, "by_seller": by_seller}:
            thing = fact.get("private") or f"the {train_label(fact['train'])}"
            return f"{'asked' if by_seller else 'offered'} {money(price)} for {thing} instead"
        case {"kind": "private cashed", "private": private, "value": value}:
            return f"got {money(value)} as {private} closed"
    return None


def _operating_words(title: Title, fact: LogEvent) -> str | None:
    """Return the words for a part of an operating turn, to follow the name of whoever acted, or else None."""
    money, hex_name, places = title.money, title.board.hex_name, title.board.names
    match fact:
        case {"kind": "lay", "hex": hex, "tile": tile, "upgrade": upgrade, "cost": cost}:
            built = f"upgraded {hex_name(hex)} to tile {tile}" if upgrade else f"laid tile {tile} in {hex_name(hex)}"
            return built + (f" with {fact['private']}" if fact.get("private") else "") + _paying(title, fact, cost)
        case {"kind": "station", "city": city, "cost": cost}:
            return f"put a station in {city}{_paying(title, fact, cost)}"
        case {"kind": "no station"}:
            return "declined the free station"
        case {"kind": "skip", "step": "track", "laid": 0}:
            return "laid no track"
        case {"kind": "run", "routes": routes}:
            each = (f"{train_label(train)} {places[a]} to {places[b]}, {value}" for train, value, a, b in routes)
            return (
                f"ran for {money(sum(route[1] for route in routes))} ({'; '.join(each)})" if routes else "ran no train"
            )
        case {"kind": "dividend", "payout": "withhold", "earnings": earnings}:
            return f"withheld {money(earnings)}{_from_privates(title, fact)}"
        case {"kind": "dividend", "payout": payout, "earnings": earnings, "per_share": per_share}:
            paid = f"half of {money(earnings)}" if payout == "half" else money(earnings)
            rate, part = f"{money(per_share)} a share", _from_privates(title, fact)
            return f"paid {paid}{part} at {rate}" if part else f"paid {paid} ({rate})"
        case {"kind": "private absorbed", "private": private, "value": value}:
            return f"closed {private} for {money(value)}"
        case {"kind": "train offer", "train": train, "seller": seller, "price": price}:
            return f"offered {money(price)} for {seller}'s {train_label(train)}"
        case {"kind": "train", "train": train, "seller": seller, "price": price}:
            where = {BANK: "", POOL: " from the pool"}.get(seller, f" from {seller}")
            return f"bought a {train_label(train)}{where}{_paying(title, fact, price)}"
        case {"kind": "trade in", "given": given, "train": train, "price": price}:
            return f"traded in a {train_label(given)} for a {train_label(train)}, paying {money(price)}"
        case {"kind": "bankrupt"}:
            return "could not pay for a train, and went bankrupt"
        case {"kind": "skip", "step": "private track"}:
            return "laid no tile"
        case {"kind": "scrap", "train": train}:
            return f"scrapped a {train_label(train)}"
        case {"kind": "discard", "train": train, "pool": pool}:
            return f"discarded a {train_label(train)}{' to the pool' if pool else ''}"
        case {"kind": "issue", "shares": shares, "total": total, "emergency": emergency}:
            return f"issued {counted(shares, 'share')} for {money(total)}{' to buy a train' if emergency else ''}"
        case {"kind": "redeem", "shares": shares, "total": total}:
            return f"redeemed {counted(shares, 'share')} for {money(total)}"
    return None


def _counted_trains(trains: Sequence[str]) -> list[str]:
    kinds = Counter(trains).items()
    return [train_label(name) if count == 1 else f"{SPELT[count]} {train_label(name)}s" for name, count in kinds]


def _announcement(title: Title, fact: LogEvent, names: Names) -> Line | None:
    """Return the line for an event that stands by itself, such as a new phase."""
    money = title.money
    match fact:
        case {"kind": "round", "name": "Auction"}:
            return Line("The auction of the privates.", urgent=True)
        case {"kind": "round", "name": name}:
            kind, number = name.split()
            return Line(
                f"{ROUND_NAMES[kind]} {number}." if kind in ROUND_NAMES else "Private closure round.", urgent=True
            )
        case {"kind": "withheld", "privates": privates, "no_quick_start": no_quick_start}:
            opening = " The quick start needs three, so the others are auctioned." if no_quick_start else ""
            return Line(f"With two players, {listed(privates)} are left out.{opening}")
        case {"kind": "priority", "seat": seat}:
            return Line(f"{names[seat]} has the priority deal.")
        case {"kind": "income", "amounts": amounts}:
            incomes = (*zip(names, amounts, strict=True), *fact.get("companies", ()))
            return Line(f"Privates paid {listed(f'{name} {money(amount)}' for name, amount in incomes if amount)}.")
        case {"kind": "private cheaper", "private": private, "price": price}:
            return Line(f"Everybody passed, so {private} now costs {money(price)}.")
        case {"kind": "privates closed", "privates": privates}:
            return Line(f"The private{'s' if privates[1:] else ''} {listed(privates)} closed.")
        case {"kind": "float", "company": company, "cash": cash}:
            return Line(f"{company} floated with {money(cash)}.", urgent=True)
        case {"kind": "shares to pool", "company": company, "shares": shares}:
            return Line(f"{company}'s {counted(shares, 'unsold share')} went to the pool.")
        case {"kind": "export", "train": train}:
            return Line(f"A {train_label(train)} was exported.")
        case {"kind": "director", "company": company, "seat": seat}:
            return Line(f"{names[seat]} is now {title.words.director} of {company}.", urgent=True)
        case {"kind": "phase", "phase": phase}:
            return Line(phase_news(title, phase), urgent=True)
        case {"kind": "rusted", "company": company, "trains": trains}:
            return Line(f"{company}'s {listed(_counted_trains(trains))} rusted.")
        case {"kind": "company closed", "company": company}:
            return Line(f"{company}'s price fell off the market, and it closed.", urgent=True)
        case {"kind": "bank broke"}:
            return Line(f"The bank has broken. {last_rounds(title, fact.get('operating'))}", urgent=True)
        case {"kind": "unproven"}:
            return Line("The search for routes stopped early, so the run that follows may not be the best.")
        case {"kind": "end", "why": why}:
            return Line(ENDINGS[why], urgent=True)
    return None


def _price_move(title: Title, fact: LogEvent) -> str:
    before, after = fact["before"], fact["after"]
    why = f" ({fact['why']})" if fact["why"] else ""
    verb = "rose to" if after > before else "fell to" if after < before else "moved to another space at"
    return f"{verb} {title.money(after)}{why}"


def _with_incomes_joined(events: Sequence[LogEvent], players: int) -> list[LogEvent]:
    """Put the companies' income from privates into the same event as the players'."""
    joined: list[LogEvent] = []
    for fact in events:
        if fact["kind"] != "company income":
            joined.append(fact)
            continue
        income = (
            joined.pop() if joined and joined[-1]["kind"] == "income" else {"kind": "income", "amounts": [0] * players}
        )
        joined.append(income | {"companies": (*income.get("companies", ()), (fact["company"], fact["amount"]))})
    return joined


def _turn(clauses: Sequence[_Clause]) -> Line:
    company, player, _, routine = clauses[0]
    who = f"{company} ({player})" if company and player else company or player
    repeats = ((words, len(list(same))) for words, same in groupby(clause.words for clause in clauses))
    did = listed(words + {1: "", 2: " twice"}.get(times, f" {times} times") for words, times in repeats)
    mergeable = (company or player, did) if routine and len(clauses) == 1 else None
    return Line(f"{who} {did}.", routine=mergeable, player=player)


def narrate(title: Title, events: Sequence[LogEvent], names: Names) -> list[Line]:
    """Turn logged events into lines, each of which tells one turn or one piece of news."""
    told: list[_Clause | Line] = []
    for fact in _with_incomes_joined(events, len(names)):
        if words := _trading_words(title, fact, names) or _operating_words(title, fact):
            told.append(_Clause(fact.get("by", ""), names[fact["seat"]], words, fact["kind"] in ROUTINE))
        elif fact["kind"] == "price":
            last = told[-1] if told else None
            player = last.player if isinstance(last, _Clause) and last.company == fact["company"] else ""
            told.append(_Clause(fact["company"], player, _price_move(title, fact)))
        elif line := _announcement(title, fact, names):
            told.append(line)
            if fact["kind"] == "end":
                told.append(Line(standings(title, fact["wealth"], names), urgent=True))
    if not told:  # a skipped step is worth a word only where nothing else happened
        skips = (fact for fact in events[:1] if fact["kind"] == "skip")
        told = [_Clause(fact["by"], names[fact["seat"]], SKIPS[fact["step"]]) for fact in skips]
    lines: list[Line] = []
    for _, group in groupby(told, key=lambda item: item[:2] if isinstance(item, _Clause) else None):
        items = list(group)
        clauses = [item for item in items if isinstance(item, _Clause)]
        lines += [_turn(clauses)] if clauses else [item for item in items if isinstance(item, Line)]
    return lines
