"""Narration: logged events in words, with one line for each turn."""

from collections.abc import Sequence
from itertools import groupby
from typing import NamedTuple

from games.interface import Line, LogEvent, Names
from games.rail.actions import BANK
from games.rail.board import PLACE_NAMES, hex_name
from games.rail.shares import POOL
from games.rail.titles.g1858.data import money
from games.text import counted, listed

PHASE_NEWS = {
    3: "green tiles and metre gauge arrive, five more privates go on sale, and privates pay more",
    4: "2H trains are wounded, and train limits fall by one",
    5: "brown tiles arrive, companies have ten shares and at most two trains, and privates close after this round",
    6: "2H trains rust, and 4H and 2M trains are wounded",
    7: "grey tiles and the 5D arrive, 4H and 2M trains rust, and 6H and 3M trains are wounded",
}
ENDINGS = {
    "bank": "The bank has broken and the game is over.",
    "stalemate": "No railway is left and nobody can or will begin one, so the game is over.",
    "stopped": "The game was ended early and scored as it stood.",
}
LAST_ROUND = {
    True: "This operating round is the last.",
    False: "The next operating round is the last.",
    None: "The game ends as soon as an operating round does.",
}
"""By whether the bank broke during an operating round, which a log of version 0.1.0 does not say."""
SKIPS = {
    "stock": "ended their turn",
    "track": "laid no second tile",
    "station": "placed no station",
    "trains": "finished buying trains",
    "shares": "ended its turn",
}
ROUTINE = ("pass", "drop out", "skip")
"""The kinds of event that say so little that several players' can share a line."""
ROUND_NAMES = {"SR": "Stock round", "OR": "Operating round"}


class _Clause(NamedTuple):
    """Something that a player, or a company or private, did."""

    company: str
    player: str
    words: str
    routine: bool = False


def standings(wealth: Sequence[int], names: Names) -> str:
    order = sorted(range(len(wealth)), key=lambda seat: -wealth[seat])
    winners = [names[seat] for seat in order if wealth[seat] == max(wealth)]
    others = ", ".join(f"{names[seat]} {money(wealth[seat])}" for seat in order[len(winners) :])
    won = f"{listed(winners)} {'wins' if len(winners) == 1 else 'share the win'} with {money(max(wealth))}"
    return f"{won}, ahead of {others}." if others else f"{won}."


def _paying(fact: LogEvent, cost: int) -> str:
    part = "all" if fact.get("helped") == cost else money(fact.get("helped", 0))
    helped = f" ({part} from its director)" if fact.get("helped") else ""
    return f" for {money(cost)}{helped}" if cost else ""


def _from_privates(fact: LogEvent) -> str:
    """The part of a company's earnings that its trains did not bring in."""
    if not (income := fact.get("privates")):
        return ""
    return f" (including {money(income)} from privates)" if income < fact["earnings"] else " (all from privates)"


def _action_words(fact: LogEvent) -> str | None:
    """Return an event's words to follow the name of whoever acted, or None if it is not somebody's action."""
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
        case {"kind": "buy", "company": company, "source": source, "price": price}:
            return f"bought a share of {company} from the {source} for {money(price)}"
        case {"kind": "sell", "company": company, "shares": shares, "total": total}:
            return f"sold {counted(shares, 'share')} of {company} for {money(total)}"
        case {"kind": "convert", "company": company}:
            return f"converted {company} to ten shares"
        case {"kind": "start", "company": company, "price": price, "private": private}:
            return f"started {company} at {money(price)}" + (f" with {private}" if private else "")
        case {"kind": "exchange offer", "private": private, "company": company}:
            return f"offered {private} for a share of {company}"
        case {"kind": "exchange", "private": private, "company": company, "source": source, "paid": paid}:
            return f"exchanged {private} for a {source} share of {company}" + (
                f", which got {money(paid)}" if paid else ""
            )
        case {"kind": "answer", "agreed": agreed}:
            return "agreed" if agreed else "refused"
        case {"kind": "private cashed", "private": private, "value": value}:
            return f"got {money(value)} as {private} closed"
        case {"kind": "lay", "hex": hex, "tile": tile, "upgrade": upgrade, "cost": cost}:
            built = f"upgraded {hex_name(hex)} to tile {tile}" if upgrade else f"laid tile {tile} in {hex_name(hex)}"
            return built + _paying(fact, cost)
        case {"kind": "station", "city": city, "cost": cost}:
            return f"put a station in {city}{_paying(fact, cost)}"
        case {"kind": "no station"}:
            return "declined the free station"
        case {"kind": "skip", "step": "track", "laid": 0}:
            return "laid no track"
        case {"kind": "run", "routes": routes}:
            each = (f"{train} {PLACE_NAMES[a]} to {PLACE_NAMES[b]}, {value}" for train, value, a, b in routes)
            return (
                f"ran for {money(sum(route[1] for route in routes))} ({'; '.join(each)})" if routes else "ran no train"
            )
        case {"kind": "dividend", "payout": "withhold", "earnings": earnings}:
            return f"withheld {money(earnings)}{_from_privates(fact)}"
        case {"kind": "dividend", "payout": payout, "earnings": earnings, "per_share": per_share}:
            paid = f"half of {money(earnings)}" if payout == "half" else money(earnings)
            rate, part = f"{money(per_share)} a share", _from_privates(fact)
            return f"paid {paid}{part} at {rate}" if part else f"paid {paid} ({rate})"
        case {"kind": "private absorbed", "private": private, "value": value}:
            return f"closed {private} for {money(value)}"
        case {"kind": "train offer", "train": train, "seller": seller, "price": price}:
            return f"offered {money(price)} for {seller}'s {train}"
        case {"kind": "train", "train": train, "seller": seller, "price": price}:
            where = {BANK: "", POOL: " from the pool"}.get(seller, f" from {seller}")
            return f"bought a {train}{where}{_paying(fact, price)}"
        case {"kind": "scrap", "train": train}:
            return f"scrapped a {train}"
        case {"kind": "discard", "train": train, "pool": pool}:
            return f"discarded a {train}{' to the pool' if pool else ''}"
        case {"kind": "issue", "shares": shares, "total": total, "emergency": emergency}:
            return f"issued {counted(shares, 'share')} for {money(total)}{' to buy a train' if emergency else ''}"
        case {"kind": "redeem", "shares": shares, "total": total}:
            return f"redeemed {counted(shares, 'share')} for {money(total)}"
    return None


def _announcement(fact: LogEvent, names: Names) -> Line | None:
    """Return the line for an event that stands by itself, such as a new phase."""
    match fact:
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
            paid = (f"{name} {money(amount)}" for name, amount in zip(names, amounts, strict=True) if amount)
            return Line(f"Privates paid {listed(paid)}.")
        case {"kind": "director", "company": company, "seat": seat}:
            return Line(f"{names[seat]} now directs {company}.", urgent=True)
        case {"kind": "phase", "phase": phase}:
            return Line(f"Phase {phase}: {PHASE_NEWS[phase]}.", urgent=True)
        case {"kind": "rusted", "company": company, "trains": trains}:
            return Line(f"{company}'s {listed(trains)} rusted.")
        case {"kind": "company closed", "company": company}:
            return Line(f"{company}'s price fell below P50, and it closed.", urgent=True)
        case {"kind": "bank broke"}:
            return Line(f"The bank has broken. {LAST_ROUND[fact.get('operating')]}", urgent=True)
        case {"kind": "unproven"}:
            return Line("The search for routes stopped early, so the run that follows may not be the best.")
        case {"kind": "end", "why": why}:
            return Line(ENDINGS[why], urgent=True)
    return None


def _price_move(fact: LogEvent) -> str:
    why = f", with {fact['why']}" if fact["why"] else ""
    return f"{'rose' if fact['after'] > fact['before'] else 'fell'} to {money(fact['after'])}{why}"


def _turn(clauses: Sequence[_Clause]) -> Line:
    company, player, _, routine = clauses[0]
    who = f"{company} ({player})" if company and player else company or player
    did = listed(clause.words for clause in clauses)
    mergeable = (company or player, did) if routine and len(clauses) == 1 else None
    return Line(f"{who} {did}.", routine=mergeable, player=player)


def narrate(events: Sequence[LogEvent], names: Names) -> list[Line]:
    told: list[_Clause | Line] = []
    for fact in events:
        if words := _action_words(fact):
            told.append(_Clause(fact.get("by", ""), names[fact["seat"]], words, fact["kind"] in ROUTINE))
        elif fact["kind"] == "price":
            last = told[-1] if told else None
            player = last.player if isinstance(last, _Clause) and last.company == fact["company"] else ""
            told.append(_Clause(fact["company"], player, _price_move(fact)))
        elif line := _announcement(fact, names):
            told.append(line)
            if fact["kind"] == "end":
                told.append(Line(standings(fact["wealth"], names), urgent=True))
    if not told:  # a skipped step is worth a word only where nothing else happened
        skips = (fact for fact in events[:1] if fact["kind"] == "skip")
        told = [_Clause(fact["by"], names[fact["seat"]], SKIPS[fact["step"]]) for fact in skips]
    lines: list[Line] = []
    for _, group in groupby(told, key=lambda item: item[:2] if isinstance(item, _Clause) else None):
        items = list(group)
        clauses = [item for item in items if isinstance(item, _Clause)]
        lines += [_turn(clauses)] if clauses else [item for item in items if isinstance(item, Line)]
    return lines
