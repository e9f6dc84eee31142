"""Chooses who takes part in a run."""

import geopandas as gpd
import numpy as np
import pandas as pd

from ..base.chance import keyed_uniform
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.limits import check_agent_days
from ..base.text import fold, some, split_ids
from ..config.context import RunContext
from ..config.settings import DEFAULTS, Settings
from ..tables.frames import text
from .casting import cast
from .members import with_members
from .sampling import sample


def choose_people(
    personas: gpd.GeoDataFrame, totals: pd.DataFrame | None, context: RunContext
) -> tuple[gpd.GeoDataFrame, pd.DataFrame]:
    """Those whom the settings name, with any synthetic members, and the table of the sample."""
    settings = context.settings
    assumptions = context.assumptions
    feedback = context.feedback
    story = context.scenario.story
    chosen = personas
    for column, wanted in (("trade", settings.trade), ("parish", settings.parish)):
        if fold(wanted):
            values = text(chosen, column)
            chosen = chosen[values.map(fold) == fold(wanted)]
            if chosen.empty:
                known = some(list(values[values != ""].value_counts().index), 8) or "none"
                raise InputError(f"Nobody has the {column} '{wanted}'. Choose one of theirs: {known}.")
    chosen, table = sample(_named(chosen, settings.only, feedback), totals, settings, feedback)
    if story.roles or story.people:
        chosen = cast(chosen, story)
        if story.people:  # who stand for nobody else
            chosen, table = sample(chosen, None, DEFAULTS, feedback)
    check_agent_days(max(len(chosen), settings.fill_to), settings.days)
    if (taken := chosen.agent_id.isin(personas.agent_id).sum()) < len(personas):
        feedback.info(f"{taken:,} of the {len(personas):,} people are chosen.")
    chosen = chosen.sort_values("agent_id", ignore_index=True)
    return with_members(chosen, settings, assumptions) if settings.fill_to else chosen, table


def language_minded(people: gpd.GeoDataFrame, settings: Settings, feedback: Feedback) -> gpd.GeoDataFrame:
    """Those for whom a model chooses and thinks. A share above 0 is at least one person."""
    if settings.mind == "rules":
        if settings.language_only or settings.language_share < 1:
            feedback.warn("Nobody has a language mind until the setting mind is 'language'.")
        return people[:0]
    named, share = _named(people, settings.language_only, feedback), settings.language_share
    order = np.argsort([keyed_uniform(settings.seed, "language", each) for each in named.agent_id])
    return named.iloc[order[: max(round(share * len(named)), share > 0)]]


def _named(chosen: gpd.GeoDataFrame, names: str, feedback: Feedback) -> gpd.GeoDataFrame:
    """Those with one of these agent ids or register rows; everyone if there are none."""
    if ids := set(split_ids(names)):
        own = [
            {who, *split_ids(rows)}
            for who, rows in zip(chosen.agent_id, text(chosen, "source_rows"), strict=True)
        ]
        chosen, unknown = chosen[[not ids.isdisjoint(each) for each in own]], sorted(ids.difference(*own))
        if chosen.empty:
            raise InputError(
                f"Nobody taking part has the id or the register row {some(unknown)}. Choose others."
            )
        if unknown:
            feedback.info(f"{len(unknown):,} of the ids chosen are nobody's: {some(unknown)}.")
    return chosen
