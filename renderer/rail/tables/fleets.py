"""A company's trains, as tags and in words."""

from games.rail.state import Company, State
from games.rail.train_names import train_label
from renderer.rail.tables.sheet import ALARM, ROSE, Sheet, Tag, label, tag


def train_tags(state: State, company: Company) -> list[Tag]:
    return [
        tag(train.name, ROSE, ALARM, ALARM, "½") if state.is_wounded(train) else tag(train.name)
        for train in company.trains
    ] or [label("no train", ALARM)]


def explain_wounds(sheet: Sheet, state: State) -> None:
    if any(state.is_wounded(train) for company in state.companies.values() for train in company.trains):
        sheet.note("½: wounded, so it earns half.")


def train_names(state: State, company: Company) -> list[str]:
    return [train_label(train.name) + (" (wounded)" if state.is_wounded(train) else "") for train in company.trains]


def trains_of(state: State, company: Company) -> str:
    return ", ".join(train_names(state, company)) or "no train"
