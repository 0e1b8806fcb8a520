"""What each objective asks, how far the team has got with it, and whether enough are met."""

from collections.abc import Callable, Collection

from games.pandemic.classic.board import CITIES
from games.pandemic.classic.cards import card_name
from games.pandemic.legacy.state import State
from games.pandemic.legacy.story.format import Objective
from games.pandemic.legacy.unlocked import Unlocked
from games.text import counted, listed


def wording(unlocked: Unlocked, objective: Objective, disease: Callable[[str], str] = str) -> str:
    """Say what an objective asks. `disease` gives the name of each colour's disease."""
    diseases = listed(map(disease, objective.colours))
    count, what, cities = objective.count, unlocked.name(objective.what), listed(map(card_name, objective.cities))
    places = f"{count} {'city' if count == 1 else 'cities'}"
    match objective.goal:
        case "cure" | "eradicate" if len(objective.colours) >= count:
            return f"{objective.goal} {diseases}"
        case "cure" | "eradicate":
            among = f", {diseases} among them" if objective.colours else ""
            return f"{objective.goal} {counted(count, 'disease')}{among}"
        case "build":
            where = f"{count} of {cities}" if cities else places
            return f"{what} in {where}, each of a different colour" if objective.spread else f"{what} in {where}"
        case "act":
            return f"{what} in {places}"
        case "deliver":
            return f"deliver {what} ×{count}"
        case "clear":
            return f"no cubes in {cities}, once epidemic {count} is over"
    return f"get through epidemic {count} with at most {counted(objective.outbreaks, 'outbreak')}"


def progress(state: State, objective: Objective) -> tuple[int, int]:
    """Return how much of an objective is done, and how much is needed."""
    count = objective.count
    match objective.goal:
        case "cure" | "eradicate":
            done = state.cured if objective.goal == "cure" else state.eradicated
            count = max(count, len(objective.colours))
            return min(len(done), count - len(set(objective.colours) - set(done))), count
        case "build":
            cities = [c for c in state.cities_with(objective.what) if c in (objective.cities or CITIES)]
            return len({CITIES[city].colour for city in cities} if objective.spread else cities), count
        case "act":
            return len(state.deeds.get(objective.what, ())), count
        case "deliver":
            return state.delivered.count(objective.what), count
        case "clear":
            return sum(not state.cubes_in(city) for city in objective.cities), len(objective.cities)
    return state.epidemics, count


def has_failed(state: State, objective: Objective) -> bool:
    return objective.goal == "endure" and state.outbreaks > objective.outbreaks


def is_met(state: State, objective: Objective) -> bool:
    done, wanted = progress(state, objective)
    too_soon = objective.goal == "clear" and state.epidemics < objective.count
    return done >= wanted and not too_soon and not has_failed(state, objective)


def needed(state: State) -> int:
    return state.unlocked.objectives_needed[state.month]


def enough(state: State, met: Collection[str]) -> bool:
    """Whether meeting these objectives wins the month."""
    objectives = state.unlocked.objectives
    mandatory = (word for word, objective in objectives.items() if objective.mandatory)
    return sum(word in met for word in objectives) >= needed(state) and all(word in met for word in mandatory)


def status(state: State, word: str) -> str:
    objective = state.unlocked.objectives[word]
    if word in state.met:
        return "met"
    return "failed" if has_failed(state, objective) else "{} of {}".format(*progress(state, objective))


def described(unlocked: Unlocked, objective: Objective, disease: Callable[[str], str] = str) -> str:
    """Return an objective's name and what it asks."""
    name = f"{objective.name} (mandatory)" if objective.mandatory else objective.name
    return f"{name}: {wording(unlocked, objective, disease)}"


def summary(state: State) -> list[str]:
    texts = {word: described(state.unlocked, one, state.box.disease) for word, one in state.unlocked.objectives.items()}
    return [f"Objectives, {needed(state)} needed:", *(f"• {texts[word]} ({status(state, word)})." for word in texts)]


def recap(state: State) -> str:
    """Say in one line how far the team got with each objective."""
    reached = (f"{objective.name} ({status(state, word)})" for word, objective in state.unlocked.objectives.items())
    return f"Objectives, {needed(state)} needed: {listed(reached)}."
