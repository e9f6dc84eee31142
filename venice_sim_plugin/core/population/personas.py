"""Gives each merchant an archetype, a personality and a routine, by rule or by a language model."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

import geopandas as gpd
import pandas as pd

from ..base.chance import keyed_generators, keyed_uniform
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import split_ids
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.households import Span
from ..config.roles import is_occupation
from ..config.routine import GRID, merge, paint, routine_text
from ..config.settings import DEFAULTS, Settings
from ..config.trades_and_places import Trade, Work
from ..config.vocabulary import LANGUAGE, RULES
from ..llm.session import LlmSession, open_session
from ..register.trades import Vocabulary
from ..tables.frames import text, texts
from ..tables.whereabouts import assumptions_for
from .checking import checked_merchants, checked_routines
from .choosing import language_minded
from .corrected import with_edited_routines_marked, with_routine_checks
from .usual_day import Circumstances, Draw, usual_day
from .written import write_personas

# The columns that make a merchant a persona.
_PERSONA_COLUMNS = ("archetype", "personality", "routine")
_PERSONAS_BETWEEN_REPORTS = 200
_AS_GIVEN = "as given"  # the `persona_by` of someone who came with a personality and a routine
_RULES_SHARE = 0.05  # of the progress, if a language model writes the personas afterwards


class _Cells(NamedTuple):
    """What the rules read of one person, from the columns of these names."""

    agent_id: str
    name: str
    role: str
    trade: str
    lives_at_shop: str
    shop_rows: str
    archetype: str
    personality: str
    routine: str
    rank: str
    household_id: str
    commute_m: str


class _Persona(NamedTuple):
    """One person's cells in the columns of these names."""

    archetype: str
    personality: str
    routine: str
    persona_by: str


def generate_personas(
    merchants: gpd.GeoDataFrame,
    *,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
) -> gpd.GeoDataFrame:
    """The merchants with an `archetype`, a `personality` and a `routine`. Cells already filled are kept.

    - `merchants` are those of `resolve_merchants`, or personas with some cells cleared.
    - `settings` give the seed. With `personas_by="language"`, a language model writes the personas.
    - `assumptions` give the archetypes and each trade's hours; by default, the built-in ones.
    - `access` says how that model is reached, or which run's answers are replayed.
    - `feedback` receives the messages and the progress.

    >>> generate_personas(merchants, settings=Settings(seed=7)).routine
    """
    context = RunContext(
        settings=settings,
        assumptions=assumptions_for(assumptions, merchants),
        access=access or Access(),
        feedback=feedback,
    )
    with open_session(context) as session:
        return make_personas(merchants, context, session)


def make_personas(merchants: gpd.GeoDataFrame, context: RunContext, session: LlmSession) -> gpd.GeoDataFrame:
    """As `generate_personas`, within a larger job that has its own session with the language model.

    The rules always come first, so that everyone has a persona even where the model fails.
    """
    settings = context.settings
    context.assumptions.warn_of_doubts(context.feedback)
    personas = checked_merchants(merchants)
    personas = with_edited_routines_marked(personas)
    if settings.personas_by == LANGUAGE:
        was_blank = pd.DataFrame({column: text(personas, column) == "" for column in _PERSONA_COLUMNS})
        was_blank = was_blank[was_blank.personality | was_blank.routine]
        personas = _filled_by_rule(personas, context.part(0, _RULES_SHARE))
        session.announce(len(was_blank), len(language_minded(personas, settings, SILENT)))
        personas = write_personas(personas, was_blank, session, context.part(_RULES_SHARE, 1))
    else:
        personas = _filled_by_rule(personas, context)
        if not settings.uses_language:
            session.announce(0, 0)  # in case only an estimate is wanted
    context.feedback.info(
        f"{len(personas):,} personas, with {personas.routine.nunique():,} different routines."
    )
    return with_routine_checks(personas)


def _filled_by_rule(personas: gpd.GeoDataFrame, context: RunContext) -> gpd.GeoDataFrame:
    """Fill the blank cells of the table by rule, and check and repair every routine."""
    writer = _RuleWriter(context)
    columns = [texts(personas, column) for column in _Cells._fields]
    filled = []
    generators = keyed_generators(context.settings.seed, "persona", texts(personas, "agent_id"))
    for index, (person, generator) in enumerate(zip(map(_Cells, *columns), generators, strict=True)):
        if index % _PERSONAS_BETWEEN_REPORTS == 0:
            context.feedback.progress(index / len(personas))
        if person.personality and person.routine:
            filled.append(_Persona(person.archetype, person.personality, person.routine, _AS_GIVEN))
        else:
            filled.append(writer.persona(person, generator.random))

    earlier_author = text(personas, "persona_by")
    for position, column in enumerate(_Persona._fields):
        personas[column] = [persona[position] for persona in filled]
    keeps_author = (earlier_author != "") & (personas.persona_by == _AS_GIVEN)
    personas["persona_by"] = earlier_author.where(keeps_author, personas.persona_by)
    personas["routine"] = [routine.text for routine in checked_routines(personas, context.feedback)]
    return personas


class _RuleWriter:
    """Makes personas by rule. What people of one trade, or with one day, share is worked out once."""

    def __init__(self, context: RunContext) -> None:
        self._archetypes = context.assumptions.archetypes
        self._archetype_names = list(self._archetypes)
        self._roles = context.assumptions.roles.by_name  # a merchant has none
        self._households = context.assumptions.households
        self._seed = context.settings.seed
        self._vocabulary = Vocabulary(context.assumptions.trades)
        self._trade = cache(self._find_trade)
        self._routine_text = cache(lambda layers: routine_text(merge(paint([], layers))))

    def persona(self, person: _Cells, draw: Draw) -> _Persona:
        """Draw whatever the person lacks of an archetype, a personality and a routine."""
        # The first two draws are made even where they are not used, so that the routine's stay the same.
        drawn_archetype = _pick(self._archetype_names, draw)
        archetype_name = person.archetype or drawn_archetype
        if archetype_name not in self._archetypes:
            raise InputError(
                f"{person.agent_id} has the archetype '{archetype_name}'. "
                f"Clear it, or use one of {', '.join(self._archetypes)}."
            )
        archetype = self._archetypes[archetype_name]
        description = _pick(archetype.personalities, draw)
        if person.role in self._roles or is_occupation(person.role, person.trade):
            description = f"is by temper {archetype_name}."  # the archetypes' sentences are a shopkeeper's

        routine = person.routine
        if not routine:
            trade = self._trade(person.trade, person.role)
            layers = usual_day(trade, archetype, draw, self._circumstances(person))
            routine = self._routine_text(tuple(layers))
        return _Persona(archetype_name, person.personality or f"{person.name} {description}", routine, RULES)

    def _circumstances(self, person: _Cells) -> Circumstances:
        role = self._roles.get(person.role)
        circumstances = Circumstances(
            commutes=person.lives_at_shop == "no",
            has_several_shops=len(split_ids(person.shop_rows)) > 1,
            has_free_time=role is None or role.free_time,
        )
        households = self._households
        if households is None or not person.rank:  # the study's merchants have no rank, and no household
            return circumstances
        first, last = households.dinner_hours
        chance = keyed_uniform(self._seed, "dinner", person.household_id)
        commute_m = float(person.commute_m or 0)
        return circumstances._replace(
            commutes=circumstances.commutes or commute_m > 0,
            dinner=GRID * Span(first // GRID, last // GRID).draw(chance),
            can_dine_at_home=commute_m <= households.dines_at_home_within_m,
        )

    def _find_trade(self, word: str, role_name: str) -> Trade:
        """The trade that a word names, with the role's hours unless they are on the staff of its shop."""
        trade = self._vocabulary.lookup(word)
        role = self._roles.get(role_name)
        if role is None and trade.work == Work.NONE and is_occupation(role_name, word):
            return replace(trade, opens=0, closes=0)
        if role is None or (word != role_name and self._vocabulary.knows(word)):
            return trade
        return replace(trade, opens=role.opens, closes=role.closes)


def _pick(options: Sequence[str], draw: Draw) -> str:
    return options[int(draw() * len(options))]
