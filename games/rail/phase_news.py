"""What a new phase changes, worked out from the title's data."""

from games.rail.state import Stage
from games.rail.tiles import BROAD
from games.rail.title import Title
from games.rail.train_names import train_label
from games.text import counted, listed


def _trains(names: list[str]) -> str:
    return f"{listed(names)} trains" if names[0][1:] else listed(f"{train_label(name)}s" for name in names)


def _train_news(title: Title, number: int) -> list[str]:
    cards, news = title.trains.values(), []
    if beside := [card.name for card in cards if card.on_sale_from == number]:
        news.append(f"{_trains(beside)} go on sale")
    if rusted := [side for card in cards if card.rusts_in == number for side in card.prices]:
        news.append(f"{_trains(rusted)} rust")
    if wounded := [side for card in cards if card.wounded_in == number for side in card.prices]:
        news.append(f"{_trains(wounded)} are wounded")
    limits, before = title.phases[number].train_limits, title.phases[number - 1].train_limits
    if min(limits) > min(before):
        news.append(f"companies have {min(limits)} shares")
    if limits != before:
        news.append(f"the train limit falls {'by one' if len(limits) > 1 else f'to {max(limits.values())}'}")
    return news


def _private_news(title: Title, number: int) -> list[str]:
    phase, before, privates, news = title.phases[number], title.phases[number - 1], title.privates.values(), []
    if later := [private for private in privates if private.from_phase == number]:
        news.append(f"{counted(len(later), 'more private')} go on sale")
    if richer := [private.symbol for private in privates if private.income(number) > private.income(number - 1)]:
        news.append("privates pay more" if richer[1:] else f"{richer[0]} pays more if a player owns it")
    if phase.companies_buy_privates and not before.companies_buy_privates:
        news.append("companies may buy privates")
    if Stage.CLOSURE in title.rounds and min(phase.train_limits) > min(before.train_limits):
        news.append("privates close after this round")
    return news


def phase_news(title: Title, number: int) -> str:
    """Announce a phase, as in "Phase 4: 2-trains rust and the train limit falls to 3."."""
    phase, before, news = title.phases[number], title.phases[number - 1], []
    if phase.newest_colour != before.newest_colour:
        narrow = [
            card.phase for card in title.trains.values() if any(one.gauge != BROAD for one in card.runners.values())
        ]
        news.append(f"{phase.newest_colour} tiles{' and metre gauge' if narrow[:1] == [number] else ''} arrive")
    news += _train_news(title, number) + _private_news(title, number)
    if phase.operating_rounds != before.operating_rounds:
        news.append(f"later stock rounds are followed by {phase.operating_rounds} operating rounds")
    return f"Phase {phase.name}: {listed(news)}."
