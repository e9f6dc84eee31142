"""Chooses who takes part in a run, and which of them have a language mind."""

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.chance import keyed_uniform
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.limits import check_agent_days
from ..base.text import some, split_ids
from ..config.context import RunContext
from ..config.settings import DEFAULTS, Settings
from ..config.vocabulary import RULES
from ..tables.frames import text
from ..tables.people import household_ids
from .casting import cast
from .members import filled_out
from .sampling import Sample, sample
from .selection import selected


def choose_people(personas: gpd.GeoDataFrame, totals: pd.DataFrame | None, context: RunContext) -> Sample:
    """Those who take part, and the run's table `sample`.

    The settings narrow the personas (see selection.py), and a sample is drawn from those who are left,
    fitted to `totals` if there are any. Then the story's roles are given out, and households are filled.
    Where people have a `relation` to the head of their household, each household is taken whole.
    """
    settings = context.settings
    feedback = context.feedback
    story = context.scenario.story

    people = selected(personas, settings, context.assumptions)
    people = _with_ids(people, settings.only, feedback)
    if (text(personas, "relation") != "").any():
        people, sample_table = _whole_households(people, personas, totals, context)
    else:
        people, sample_table = sample(people, totals, settings, feedback)
    if story.roles or story.people:
        people = cast(people, story)
    if story.people or story.neighbourhood:
        # A story's neighbours stand for nobody else. A sample of them all gives each a weight of 1.
        people, sample_table = sample(people, None, DEFAULTS, feedback)

    check_agent_days(max(len(people), settings.fill_to), settings.days)
    chosen_count = people.agent_id.isin(personas.agent_id).sum()  # without those whom the story invents
    if chosen_count < len(personas):
        feedback.info(f"{chosen_count:,} of the {len(personas):,} people are chosen.")
    people = people.sort_values("agent_id", ignore_index=True)
    if settings.fill_to:
        people = filled_out(people, settings, context.assumptions)
    return Sample(people, sample_table)


def language_minded(people: gpd.GeoDataFrame, settings: Settings, feedback: Feedback) -> gpd.GeoDataFrame:
    """Those for whom a language model chooses and thinks. A share above 0 is at least one person."""
    if settings.mind == RULES:
        if settings.language_only or settings.language_share < 1:
            feedback.warn("Nobody has a language mind until the setting mind is 'language'.")
        return people[:0]
    eligible = _with_ids(people, settings.language_only, feedback)
    count = round(settings.language_share * len(eligible))
    if settings.language_share > 0:
        count = max(count, 1)
    chances = [keyed_uniform(settings.seed, "language", agent_id) for agent_id in eligible.agent_id]
    return eligible.iloc[np.argsort(chances)[:count]]


def _whole_households(
    wanted: gpd.GeoDataFrame, everyone: gpd.GeoDataFrame, totals: pd.DataFrame | None, context: RunContext
) -> Sample:
    """All who live with one of the `wanted` people, or a sample of those households."""
    settings = context.settings
    if settings.fill_to:
        raise InputError("These people have whole households already. Set fill_to (Fill households to) to 0.")
    households = household_ids(everyone)
    people = everyone[households.isin(households[wanted.index])].sort_values("agent_id")  # heads first
    return sample(people, totals, settings, context.feedback, households[people.index])


def _with_ids(people: gpd.GeoDataFrame, id_list: str, feedback: Feedback) -> gpd.GeoDataFrame:
    """Those whose agent id, or one of whose register rows, is in the list; everyone if it is empty."""
    wanted_ids = set(split_ids(id_list))
    if not wanted_ids:
        return people

    is_wanted = []
    matched_ids: set[str] = set()
    for agent_id, source_rows in zip(people.agent_id, text(people, "source_rows"), strict=True):
        matches = wanted_ids & {agent_id, *split_ids(source_rows)}
        is_wanted.append(bool(matches))
        matched_ids |= matches

    unknown_ids = sorted(wanted_ids - matched_ids)
    if not matched_ids:
        raise InputError(
            f"Nobody taking part has the id or the register row {some(unknown_ids)}. Choose others."
        )
    if unknown_ids:
        feedback.info(f"{len(unknown_ids):,} of the ids chosen are nobody's: {some(unknown_ids)}.")
    return people[is_wanted]
