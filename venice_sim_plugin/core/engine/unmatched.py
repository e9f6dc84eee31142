"""Finds customs and events that nobody can keep: they name no one who takes part, or no place to go."""

from collections.abc import Sequence

import numpy as np

from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.customs import WHO, Custom
from ..config.roles import MERCHANT
from ..config.scenario import Scenario
from ..register.trades import Vocabulary
from .city import City
from .person import Person

Traits = dict[str, str]  # a person's word for each key of WHO, in lower case


def check_customs(taking_part: Sequence[Person], city: City, synthetic: bool, context: RunContext) -> None:
    """A custom that does nothing would pass for one that makes no difference."""
    scenario = context.scenario
    settings = context.settings
    assumptions = context.assumptions
    feedback = context.feedback
    customs = assumptions.customs if settings.keeps_customs else []
    events = [event.custom for event in scenario.events]
    people = _kinds_of_people(taking_part)
    known = _known_words(people, scenario, assumptions)
    for custom in events:
        if not _is_for_anyone(custom, people):
            feedback.warn(f"In the scenario, '{custom.name}' has no effect: it is for nobody taking part.")
        elif fault := _why_nowhere(custom, city):
            feedback.warn(f"In the scenario, '{custom.name}' has no effect: {fault}.")
    own_customs = customs if "customs.toml" in assumptions.replaced else []
    for custom in (*events, *own_customs):
        for key, among in custom.who:
            for word in sorted({*among.wanted, *among.barred} - known[key]):
                feedback.warn(
                    f"'{custom.name}' names the {key} '{word}', which nobody has. Check its spelling."
                )

    kept = [custom for custom in customs if _is_for_anyone(custom, people)]
    unkept = {custom.name: f'name = "{custom.name}"' for custom in customs if custom not in kept}
    assumptions.report_unmatched("customs.toml", "These customs are for nobody taking part", unkept, feedback)
    unknown_places = {}
    for custom in kept:
        # The sample city lacks some kinds of place, which is no fault of the built-in customs.
        if (own_customs or not synthetic) and (fault := _why_nowhere(custom, city)):
            feedback.warn(f"The custom '{custom.name}' has no effect: {fault}.")
        else:
            for name in custom.place_names:
                if not city.named(name):
                    unknown_places[f"'{name}' in {custom.name}"] = f'to = "{", ".join(custom.to)}"'
    assumptions.report_unmatched("customs.toml", "No place has these names", unknown_places, feedback)


def _kinds_of_people(people: Sequence[Person]) -> list[Traits]:
    kinds = {tuple(getattr(person, key) for key in WHO) for person in people}
    return [dict(zip(WHO, map(str.lower, words), strict=True)) for words in kinds]


def _known_words(people: list[Traits], scenario: Scenario, assumptions: Assumptions) -> dict[str, set[str]]:
    """For each key of WHO, what someone in this run is, or could be under these assumptions."""
    roles = assumptions.roles.by_name
    trades = [*assumptions.trades, Vocabulary(assumptions.trades).unrecorded]
    possible = {
        "role": [MERCHANT, *roles, *(role.name for role in scenario.story.roles)],
        "trade": [*roles, *(trade.english for trade in trades)],
        "category": [trade.category for trade in trades] + [role.category for role in roles.values()],
        "archetype": list(assumptions.archetypes),
        "community": list(assumptions.wording.communities),
        "parish": [],
    }
    return {key: {*map(str.lower, possible[key]), *(person[key] for person in people)} for key in WHO}


def _is_for_anyone(custom: Custom, people: list[Traits]) -> bool:
    return any(all(among.holds({person[key]}) for key, among in custom.who) for person in people)


def _why_nowhere(custom: Custom, city: City) -> str:
    """Why a visit can be made to no place; empty if it can, or the custom is no visit."""
    if not custom.to:
        return ""
    places = np.array([index for name in custom.place_names for index in city.named(name)], np.intp)
    names = " or ".join(f"'{name}'" for name in custom.to)
    if not len(places):
        return f"no place near a street is called {names}"
    places = places[city.can_be_entered[places]]
    if not len(places):
        return f"every place called {names} is private or shut"
    period = custom.period
    if period.start.after or period.end.after:  # its hours move with the sun
        return ""
    earliest = np.maximum(city.opens_s[places], 60 * period.start.minute)
    latest = np.minimum(city.closes_s[places], 60 * period.end.minute)
    if not (latest - earliest >= 60 * custom.minutes).any():
        return f"no place called {names} is open for {custom.minutes} minutes of {period.start}-{period.end}"
    return ""
