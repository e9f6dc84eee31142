"""Finds the places that agents may visit: those of the register, and the landmarks that it lacks."""

from dataclasses import dataclass

import geopandas as gpd
import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from ..base.feedback import SILENT, Feedback
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.settings import DEFAULTS, Settings
from ..config.trades_and_places import LANDMARK
from ..tables.frames import is_synthetic, stack, text
from ..tables.geometry import located, xy
from ..tables.omissions import left_out, report_left_out
from ..tables.order import by_id
from ..tables.whereabouts import assumptions_for
from .corrections import corrected_trades, read_corrections
from .inferred_trades import with_inferred_trades
from .landmarks import built_in_landmarks, listed_landmarks
from .place_details import FROM_REGISTER, PlaceDescriber
from .place_typing import place_types_of
from .shares import merge_shares
from .years import rows_of_year


@dataclass(frozen=True)
class Extraction:
    """The places of a register."""

    places: gpd.GeoDataFrame
    left_out: gpd.GeoDataFrame  # the rows and landmarks that could not be used, each with the reason


def extract_places(
    register: gpd.GeoDataFrame,
    *,
    landmarks: pd.DataFrame | None = None,
    corrections: pd.DataFrame | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> Extraction:
    """Find the places of a register, and add landmarks to them.

    Places that nobody may enter stay in the table, with their `access` and `why`.

    - `register` is a table from `read_register`.
    - `landmarks` is a list of churches and squares: points with a `name`, and perhaps a `type`.
    - `corrections` may give a shop another trade. See docs/corrections.md.
    - `settings` choose the method, by their `preset`.
    - `assumptions` give the types of place and the rules on access; by default, the built-in ones.
    - `feedback` receives the messages and the progress.

    >>> extract_places(register, landmarks=pandas.read_csv("landmarks.csv")).places
    """
    context = RunContext(
        settings=settings, assumptions=assumptions_for(assumptions, register), feedback=feedback
    )
    register = rows_of_year(register, context)
    if settings.row_order == "id":
        register = by_id(register)
    rows = register
    if settings.method.all_place_types:
        rows = with_inferred_trades(register, settings, context.assumptions)
    if words := corrected_trades(read_corrections(corrections, settings), context.assumptions):
        is_corrected = rows["id"].isin(words) & (rows["class"] != context.assumptions.wording.house)
        rows = rows.assign(trade=rows.trade.where(~is_corrected, rows["id"].map(words)))
    rows = rows.assign(type=place_types_of(rows, context))
    rows = rows[rows["type"] != ""]
    unlocated = rows[~located(rows)]
    omitted = left_out(
        "places", unlocated, unlocated["id"], unlocated.function, "place " + unlocated.unplaced
    )
    rows = rows[located(rows)]
    bare_places = rows[["type", "geometry"]].assign(
        place_id="P-" + rows["id"],
        label=rows.function,
        source=FROM_REGISTER,
        source_rows=rows["id"],
        tenant=rows.tenant,
        parish=rows.parish,
        sestiere=rows.sestiere,
    )
    feedback.progress(0.4)

    describer = PlaceDescriber(settings, context.assumptions)
    completed = _complete(bare_places, register, landmarks, describer, context)
    omitted = stack([omitted, completed.left_out])
    feedback.progress(0.9)

    if settings.method.restricts_access:
        describer.report_unused_rules(feedback)
    report_left_out(omitted, feedback)
    _report_counts(completed.places, len(rows), feedback)
    return Extraction(places=completed.places, left_out=omitted)


def complete_places(
    bare_places: gpd.GeoDataFrame,
    near: gpd.GeoDataFrame,
    landmarks: pd.DataFrame | None,
    settings: Settings,
    assumptions: Assumptions,
) -> Extraction:
    """Describe places that have only an id, a type and a label, and add the landmarks that lie by `near`."""
    context = RunContext(settings=settings, assumptions=assumptions)
    return _complete(bare_places, near, landmarks, PlaceDescriber(settings, assumptions), context)


def with_parishes(places: gpd.GeoDataFrame, people: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The places, where one with no parish or sestiere has that of the nearest place or home that has one."""
    places = places.copy()
    points = np.concatenate([xy(places), xy(people)])
    is_located = np.isfinite(points).all(axis=1)
    for column in ("parish", "sestiere"):
        names = np.concatenate([text(places, column), text(people, column)])
        is_named = is_located & (names != "")
        is_blank = is_located & (names == "")
        if is_named.any() and is_blank.any():
            _distances, nearest = KDTree(points[is_named]).query(points[is_blank])
            names[is_blank] = names[is_named][nearest]
        places[column] = pd.Series(names[: len(places)], index=places.index, dtype=object)
    return places


def _complete(
    bare_places: gpd.GeoDataFrame,
    near: gpd.GeoDataFrame,
    landmarks: pd.DataFrame | None,
    describer: PlaceDescriber,
    context: RunContext,
) -> Extraction:
    """Add the landmarks that lie by `near`, describe every place, and merge the shares of one property."""
    method = context.settings.method
    built_in = built_in_landmarks(near, context.assumptions)
    omitted = left_out("places", bare_places[:0], [], [], [])  # an empty table
    if not method.adds_churches_and_squares:
        added = [built_in[built_in.in_study].assign(type=LANDMARK)]
    elif landmarks is None:
        added = [built_in]
    else:
        listed = listed_landmarks(landmarks, near, context.assumptions)
        added = [built_in, listed.places]
        omitted = listed.left_out

    places = stack([bare_places, *added]).assign(synthetic=is_synthetic(near))
    places = describer.describe(places)
    if method.merges_shared_places:
        places = merge_shares(places, context.assumptions)
    return Extraction(places=places, left_out=omitted)


def _report_counts(places: pd.DataFrame, row_count: int, feedback: Feedback) -> None:
    from_register = (places.source == FROM_REGISTER).sum()
    added = len(places) - from_register
    by_access = [f"{count:,} {access}" for access, count in places.access.value_counts().items()]
    feedback.info(
        f"{from_register:,} places from {row_count:,} register rows, and {added:,} added: "
        f"{', '.join(by_access)}."
    )
