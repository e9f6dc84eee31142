"""Finds the words in a user's assumptions and scenario that name nothing, such as sex = "woman"."""

from collections.abc import Iterable, Iterator
from difflib import get_close_matches
from typing import NamedTuple

from ..config.almanac import Among
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.households import USUAL
from ..config.roles import MERCHANT
from ..config.who import FEMALE, MALE, RELATIONS, WHO
from ..register.trades import Vocabulary
from .census import Census

_ROLE_OR_RELATION = "role or relation"


class _Mention(NamedTuple):
    """A word in a file, which should be a trade, a rank or the like."""

    where: str
    kind: str  # a trait of WHO, or another key of `_known_words`
    word: str


def warn_of_unknown_words(census: Census, context: RunContext) -> None:
    """Warn of each such word. An entry with a slip in it would otherwise just have no effect."""
    known = _known_words(census, context)
    for where, kind, word in dict.fromkeys(_mentions(context)):
        if word not in known[kind]:
            similar = get_close_matches(word, known[kind], n=1)
            remedy = f"You may mean '{similar[0]}'." if similar else "Check its spelling."
            lack = "nobody has" if kind in WHO else "does not exist"
            context.feedback.warn(f"{where} names the {kind} '{word}', which {lack}. {remedy}")
    for word in sorted(census.words_for("sex") - {MALE, FEMALE, ""}):
        context.feedback.warn(f"Some people's sex is '{word}', which no custom knows. Write male or female.")


def _mentions(context: RunContext) -> Iterator[_Mention]:
    """The words of the scenario's events, and of the files that the user has replaced."""
    assumptions = context.assumptions
    replaced = assumptions.replaced
    for event in context.scenario.events:
        yield from _in_conditions(f"'{event.custom.name}'", event.custom.who)
    if context.settings.keeps_customs and "customs.toml" in replaced:
        yield from _in_customs(assumptions)
    if "thoughts.toml" in replaced:
        yield from _in_thoughts(assumptions)
    if "boats.toml" in replaced and assumptions.boats:
        yield from _in_conditions("[porters] in boats.toml", assumptions.boats.shifts.porters)
        for passengers in assumptions.boats.passengers:
            yield from _in_conditions("An entry [[passengers]]", passengers.who)
    if "roles.toml" in replaced:
        for role in assumptions.roles.by_name.values():
            if role.not_for:
                yield _Mention(f"The role '{role.name}'", "community", role.not_for.lower())
    if "households.toml" in replaced and assumptions.households:
        for trade in assumptions.households.staff:
            if trade != USUAL:
                yield _Mention("[staff] in households.toml", "trade", trade)
        if "customs.toml" not in replaced:  # then a rank that it needs may have been renamed
            ranks = (mention for mention in _in_customs(assumptions) if mention.kind == "rank")
            yield from (mention._replace(where="customs.toml") for mention in ranks)


def _in_customs(assumptions: Assumptions) -> Iterator[_Mention]:
    for custom in assumptions.customs:
        yield from _in_conditions(f"'{custom.name}'", custom.who)
        for word in custom.manners.who_goes:
            yield _Mention("[who_goes]", _ROLE_OR_RELATION, word.lower())
    for avoidance in assumptions.avoidances:
        yield from _in_conditions("An entry [[avoid]]", avoidance.who)


def _in_thoughts(assumptions: Assumptions) -> Iterator[_Mention]:
    for entry in assumptions.thoughts.own:
        where = f"The thought '{entry.sentences[0]}'"
        yield from _in_conditions(where, entry.who)
        of_moment = [("custom", entry.customs), ("time of day", entry.times), ("time of day", entry.begins)]
        yield from _in_conditions(where, of_moment)


def _in_conditions(where: str, conditions: Iterable[tuple[str, Among]]) -> Iterator[_Mention]:
    for kind, among in conditions:
        for word in sorted({*among.wanted, *among.barred}):
            yield _Mention(where, kind, word)


def _known_words(census: Census, context: RunContext) -> dict[str, set[str]]:
    """For each kind of word, those that someone in this run has, or that its assumptions provide for."""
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
    known = {
        trait: census.words_for(trait) | {word.lower() for word in possible_words[trait]} for trait in WHO
    }
    return known | {
        _ROLE_OR_RELATION: known["role"] | known["relation"],
        "custom": {custom.name.lower() for custom in assumptions.customs},
        "time of day": set(assumptions.detours.period_of_hour),
    }
