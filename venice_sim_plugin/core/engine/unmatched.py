"""Finds customs and events that nobody can keep: they name no one who takes part, or no place to go."""

from collections.abc import Sequence

import numpy as np

from ..base.feedback import Feedback
from ..config.context import RunContext
from ..config.customs import Custom, Each
from ..config.roles import MERCHANT
from ..config.who import FEMALE, MALE, NO_RELATION, RELATIONS, WHO
from ..register.trades import Vocabulary
from .census import Census
from .city import City
from .person import Person


def check_customs(taking_part: Sequence[Person], city: City, synthetic: bool, context: RunContext) -> None:
    """Warn of the customs, and of the scenario's events, that nobody taking part can keep.

    One that does nothing would otherwise pass for one that makes no difference. `synthetic` says whether
    this is the sample city.
    """
    assumptions = context.assumptions
    feedback = context.feedback
    census = Census(taking_part)
    events = [event.custom for event in context.scenario.events]
    customs = assumptions.customs if context.settings.keeps_customs else []
    users_customs = customs if "customs.toml" in assumptions.replaced else []

    _warn_of_idle_events(events, census, city, feedback)
    _warn_of_unknown_words([*events, *users_customs], _known_words(census, context), feedback)

    for_someone = []
    for_nobody = {}  # each one's name, with the text by which it is found in the file
    for custom in customs:
        if _is_for_anyone(custom, census):
            for_someone.append(custom)
        else:
            for_nobody[custom.name] = f'name = "{custom.name}"'
    assumptions.report_unmatched(
        "customs.toml", "These customs are for nobody taking part", for_nobody, feedback
    )

    # The sample city lacks some kinds of place, which is no fault of the built-in customs.
    expects_places = bool(users_customs) or not synthetic
    _warn_of_missing_places(for_someone, city, expects_places, context)


def _warn_of_idle_events(events: list[Custom], census: Census, city: City, feedback: Feedback) -> None:
    """Warn of each event of the scenario that is for nobody, or that has nowhere to be held."""
    for event in events:
        fault = _why_nowhere(event, city) if _is_for_anyone(event, census) else "it is for nobody taking part"
        if fault:
            feedback.warn(f"In the scenario, '{event.name}' has no effect: {fault}.")


def _warn_of_unknown_words(
    customs: list[Custom], known_words: dict[str, set[str]], feedback: Feedback
) -> None:
    """Warn of each trade, parish or the like that a custom names, and that nobody has."""
    for custom in customs:
        for trait, among in custom.who:
            for word in sorted({*among.wanted, *among.barred} - known_words[trait]):
                feedback.warn(
                    f"'{custom.name}' names the {trait} '{word}', which nobody has. Check its spelling."
                )


def _warn_of_missing_places(
    customs: list[Custom], city: City, expects_places: bool, context: RunContext
) -> None:
    """Warn of customs that lead nowhere, if the city should have their places, and of unknown names."""
    unknown_names = {}  # each with the text by which it is found in the file
    for custom in customs:
        fault = _why_nowhere(custom, city) if expects_places else ""
        if fault:
            context.feedback.warn(f"The custom '{custom.name}' has no effect: {fault}.")
            continue
        for name in custom.place_names:
            if not city.named(name):
                unknown_names[f"'{name}' in {custom.name}"] = f'to = "{", ".join(custom.to)}"'
    context.assumptions.report_unmatched(
        "customs.toml", "No place has these names", unknown_names, context.feedback
    )


def _known_words(census: Census, context: RunContext) -> dict[str, set[str]]:
    """For each trait in WHO, the words that someone in this run has, or could have under its assumptions."""
    assumptions = context.assumptions
    roles = assumptions.roles.by_name
    trades = [*assumptions.trades, Vocabulary(assumptions.trades).unrecorded]
    ranks_by_rent = assumptions.households.least_rent_of_rank if assumptions.households else {}
    possible_words = {
        "role": [MERCHANT, *roles, *(role.name for role in context.scenario.story.roles)],
        "trade": [*roles, *(trade.english for trade in trades)],
        "category": [trade.category for trade in trades] + [role.category for role in roles.values()],
        "archetype": list(assumptions.archetypes),
        "community": list(assumptions.wording.communities),
        "parish": [],
        "sex": [MALE, FEMALE],
        "age": list(map(str, range(1000))),
        "rank": [*ranks_by_rent, *(role.rank for role in roles.values())],
        "relation": list(RELATIONS),
    }
    return {
        trait: census.words_for(trait) | {word.lower() for word in possible_words[trait]} for trait in WHO
    }


def _is_for_anyone(custom: Custom, census: Census) -> bool:
    """Whether anyone meets all of a custom's conditions on who keeps it."""
    if custom.each == Each.HOUSEHOLD and census.words_for("relation") == {NO_RELATION}:
        return False
    return bool(census.meet(custom.who).any())


def _why_nowhere(custom: Custom, city: City) -> str:
    """Why a custom's visit can be made to no place. It is empty if it can, or if the custom is no visit."""
    if not custom.to:
        return ""
    names = " or ".join(f"'{name}'" for name in custom.to)
    indices = np.array([index for name in custom.place_names for index in city.named(name)], np.intp)
    if len(indices) == 0:
        return f"no place near a street is called {names}"
    indices = indices[city.can_be_entered[indices]]
    if len(indices) == 0:
        return f"every place called {names} is private or shut"

    period = custom.period
    if period.start.after or period.end.after:  # its hours move with the sun, so some day may suit
        return ""
    open_from_s = np.maximum(city.opens_s[indices], 60 * period.start.minute)
    open_until_s = np.minimum(city.closes_s[indices], 60 * period.end.minute)
    if not (open_until_s - open_from_s >= 60 * custom.minutes).any():
        return f"no place called {names} is open for {custom.minutes} minutes of {period.start}-{period.end}"
    return ""
