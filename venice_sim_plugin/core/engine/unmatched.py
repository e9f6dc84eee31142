"""Finds customs and events that nobody can keep: they name no one who takes part, or no place to go."""

from collections.abc import Iterable, Iterator, Sequence

import numpy as np

from ..base.feedback import Feedback
from ..base.text import some
from ..config.context import RunContext
from ..config.customs import Custom, Each
from ..config.who import NO_RELATION
from .census import Census
from .city import City
from .event_log import EventLog
from .person import Person
from .unknown_words import warn_of_unknown_words


def check_customs(
    taking_part: Sequence[Person], city: City, synthetic: bool, context: RunContext
) -> list[str]:
    """Warn of the customs, and of the scenario's events, that nobody taking part can keep.

    One that does nothing would otherwise pass for one that makes no difference. `synthetic` says whether
    this is the sample city. It returns the names of the customs that someone would keep, if they had an
    open place to go to.
    """
    assumptions = context.assumptions
    feedback = context.feedback
    census = Census(taking_part)
    events = [event.custom for event in context.scenario.events]
    customs = assumptions.customs if context.settings.keeps_customs else []

    _warn_of_idle_events(events, census, city, feedback)
    warn_of_unknown_words(census, context)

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

    with_no_place = [custom.name for custom in for_someone if _why_nowhere(custom, city)]
    if not assumptions.is_venetian:  # the neutral customs provide for more kinds of place than most data have
        users_names = _users_names(for_someone, context)
        built_in = [custom for custom in for_someone if custom.name not in users_names]
        _note_lacking_places(built_in, city, feedback)
        for_someone = [custom for custom in for_someone if custom.name in users_names]
    _warn_of_missing_places(for_someone, city, synthetic, context)
    return with_no_place


def noting_unkept_customs(logs: Iterable[EventLog], context: RunContext) -> Iterator[EventLog]:
    """Pass the logs on, and then say which of the user's own visits nobody has made."""
    customs = context.assumptions.customs if context.settings.keeps_customs else []
    unkept = _users_names([custom for custom in customs if custom.to], context)
    for log in logs:
        if unkept:
            unkept -= {stay.motive.custom for stay in log.stays}
        yield log
    if unkept:
        context.feedback.warn(
            f"Nobody made the visit {some(sorted(unkept))}. If that is not as you expect, check its days, "
            "who it is for, what it may replace (over), and how far they will walk (within_m)."
        )


def _users_names(customs: list[Custom], context: RunContext) -> set[str]:
    """The names of those customs that the user has added to the built-in ones."""
    entries = {custom.name: f'name = "{custom.name}"' for custom in customs}
    return set(context.assumptions.users_entries("customs.toml", entries))


def _warn_of_idle_events(events: list[Custom], census: Census, city: City, feedback: Feedback) -> None:
    """Warn of each event of the scenario that is for nobody, or that has nowhere to be held."""
    for event in events:
        fault = _why_nowhere(event, city) if _is_for_anyone(event, census) else "it is for nobody taking part"
        if fault:
            feedback.warn(f"In the scenario, '{event.name}' has no effect: {fault}.")


def _warn_of_missing_places(customs: list[Custom], city: City, synthetic: bool, context: RunContext) -> None:
    """Warn of customs that lead nowhere, if the city should have their places, and of unknown names."""
    unknown_names = {}  # each with the text by which it is found in the file
    users_names = _users_names(customs, context)
    for custom in customs:
        # The sample city lacks some kinds of place, which is no fault of the built-in customs.
        fault = _why_nowhere(custom, city) if custom.name in users_names or not synthetic else ""
        if fault:
            context.feedback.warn(f"The custom '{custom.name}' has no effect: {fault}.")
            continue
        for name in custom.place_names:
            if not city.named(name):
                unknown_names[f"'{name}' in {custom.name}"] = f'to = "{", ".join(custom.to)}"'
    context.assumptions.report_unmatched(
        "customs.toml", "No place has these names", unknown_names, context.feedback
    )


def _note_lacking_places(customs: list[Custom], city: City, feedback: Feedback) -> None:
    """Say in one line which places these customs would lead to, if the data had them. Shops come last."""
    lacking = dict.fromkeys(custom.place_names[0] for custom in customs if _why_nowhere(custom, city))
    if lacking:
        names = some(sorted(lacking, key=lambda name: name.endswith("'s shop")))
        feedback.info(f"Some customs are not kept, since the data have no such place to go to: {names}.")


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
    indices = np.array(city.named_any(custom.place_names), np.intp)
    if len(indices) == 0:
        return f"no place near a street is called {names} (the layer Places has their names and types)"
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
