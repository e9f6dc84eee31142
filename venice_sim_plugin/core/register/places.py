"""Finds the places that agents may visit, and says who may enter each."""

from dataclasses import dataclass, replace
from typing import Any

import geopandas as gpd
import numpy as np
import pandas as pd
from scipy.spatial import KDTree

from ..base.feedback import SILENT, Feedback
from ..base.text import clock, fold, join_ids, tokens
from ..config.assumptions import Assumptions, PlaceRule, PlaceType
from ..config.settings import DEFAULTS, Settings
from ..tables.frames import is_synthetic, left_out, located, report_left_out, stack, text, xy
from ..tables.order import by_id
from .landmarks import LANDMARK, built_in_landmarks, listed_landmarks
from .trades import Vocabulary

COLUMNS = ["place_id", "type", "english", "label", "kind", "access", "why", "opens", "closes", "days"]
COLUMNS += ["category", "only_for", "not_for", "parish", "sestiere", "source", "source_rows", "origin"]
COLUMNS += ["synthetic", "geometry"]
_DESCRIBED = ["type", "english", "kind", "access", "why", "opens", "closes", "days", "category"]
_DESCRIBED += ["only_for", "not_for"]
# Rows of one type and no trade that lie this close are shares of one property.
SHARE_M = 3


@dataclass(frozen=True)
class Extraction:
    places: gpd.GeoDataFrame
    left_out: gpd.GeoDataFrame


def extract_places(
    register: gpd.GeoDataFrame,
    *,
    landmarks: pd.DataFrame | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> Extraction:
    """The places of a register from `read_register`, with landmarks added.

    Places that nobody may enter stay in the table, with their `access` and `why`.

    >>> extract_places(register, landmarks=pandas.read_csv("landmarks.csv")).places
    """
    assumptions = assumptions or Assumptions()
    if settings.row_order == "id":
        register = by_id(register)
    rows = register.assign(type=_types(register, assumptions, settings))
    rows = rows[rows["type"] != ""]
    nowhere = rows[~located(rows)]
    omitted = left_out("places", nowhere, nowhere["id"], nowhere.function, "place " + nowhere.unplaced)
    rows = rows[located(rows)]
    found = rows[["type", "geometry"]].assign(
        place_id="P-" + rows["id"],
        label=rows.function,
        source="register",
        source_rows=rows["id"],
        tenant=rows.tenant,
        parish=rows.parish,
        sestiere=rows.sestiere,
    )
    feedback.progress(0.4)
    result = complete_places(found, register, landmarks, settings, assumptions)
    result = Extraction(result.places, stack([omitted, result.left_out]))
    feedback.progress(0.9)
    if settings.method.restricts_access:
        _report_unused_rules(found, assumptions, feedback)
    report_left_out(result.left_out, feedback)
    own, added = (result.places.source == "register").sum(), (result.places.source != "register").sum()
    access = ", ".join(f"{count:,} {name}" for name, count in result.places.access.value_counts().items())
    feedback.info(f"{own:,} places from {len(rows):,} register rows, and {added:,} added: {access}.")
    return result


def complete_places(
    found: gpd.GeoDataFrame,
    near: gpd.GeoDataFrame,
    landmarks: pd.DataFrame | None,
    settings: Settings,
    assumptions: Assumptions,
) -> Extraction:
    """Add the landmarks that lie by `near` to places with an id, type and label, and describe them all."""
    built_in = built_in_landmarks(near, assumptions)
    if not settings.method.adds_churches_and_squares:  # the study added landmarks, but no squares
        built_in = built_in[built_in["type"] == LANDMARK]
    parts, omitted = [found, built_in], left_out("places", found[:0], [], [], [])
    if landmarks is not None and settings.method.adds_churches_and_squares:
        listed, omitted = listed_landmarks(landmarks, near, assumptions)
        parts.append(listed)
    places = _describe(stack(parts).assign(synthetic=is_synthetic(near)), settings, assumptions)
    return Extraction(
        places if not settings.method.merges_shared_places else _merge_shares(places, assumptions), omitted
    )


def with_parishes(places: gpd.GeoDataFrame, people: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """A place with no parish or sestiere takes that of the nearest place or home that has one."""
    points, places = np.concatenate([xy(places), xy(people)]), places.copy()
    for column in ("parish", "sestiere"):
        names = np.concatenate([text(places, column), text(people, column)])
        somewhere = np.isfinite(points).all(axis=1)
        if (known := somewhere & (names != "")).any() and (blank := somewhere & ~known).any():
            names[blank] = names[known][KDTree(points[known]).query(points[blank])[1]]
        places[column] = pd.Series(names[: len(places)], places.index, object)
    return places


def _types(register: pd.DataFrame, assumptions: Assumptions, settings: Settings) -> list[str]:
    """Each row's type in the register's words; empty if it is not a place."""
    wording, vocabulary = assumptions.wording, Vocabulary(assumptions.trades)
    known = [
        name
        for name, each in assumptions.place_types.items()
        if each.in_study or settings.method.all_place_types
    ]

    def type_of(kind: str, uses: str, trade: str) -> str:
        words = tokens(trade)
        if kind == wording.store and not words and kind in known:
            return kind
        if kind in wording.never_places or (kind in wording.places_only_with_trade and not words):
            return ""
        if words:
            main = vocabulary.main(words)
            return next((word for word in words if vocabulary.lookup(word) == main), words[0])
        return next((name for name in known if name in uses and name in tokens(uses)), "")

    return list(map(type_of, register["class"], register["uses"].str.upper(), register["trade"]))


def _describe(places: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """Add the English name, kind, hours and access to places that have a `type` and a `label`."""
    vocabulary = Vocabulary(assumptions.trades)

    def describe(place: Any) -> dict[str, Any]:
        name, why = place.type, ""
        if not (kind := assumptions.place_types.get(name)):
            trade = vocabulary.lookup(name)
            english = trade.english.removesuffix(" keeper").replace("-house", " house")
            english = english if english != trade.english else f"{english}'s shop"
            kind = PlaceType(
                english,
                "shop" if not settings.method.trades_give_kinds else trade.kind,
                "public",
                trade.opens,
                trade.closes,
            )
            days = assumptions.calendar.shop_days(assumptions.wording.community(place.parish), trade.category)
            kind = replace(kind, days=days, category=trade.category)
        if not settings.method.restricts_access:
            kind = replace(kind, access="public", only_for="", not_for="")
        elif rule := _rule_for(place, assumptions):
            name, why = rule.new_type or name, rule.reason
            kind = replace(assumptions.place_types.get(name, kind), access=rule.access)
        elif kind.access != "public":
            why = "usual for its type"
        return vars(kind) | {
            "type": name,
            "why": why,
            "opens": clock(kind.opens),
            "closes": clock(kind.closes),
        }

    blank = {"tenant": "", "parish": "", "sestiere": "", "source_rows": "", "origin": ""}
    places = places.reindex(columns=[*COLUMNS, "tenant"]).astype(dict.fromkeys(blank, object))
    places = places.fillna(blank)
    described = pd.DataFrame(map(describe, places.itertuples()), index=places.index, dtype=object)
    described = described.reindex(columns=_DESCRIBED).astype(object)  # text, even where there are no places
    return places.assign(**described).reindex(columns=COLUMNS)


def _rule_for(place: Any, assumptions: Assumptions) -> PlaceRule | None:
    """The first rule that fits. A vacancy may also be written in place of the tenant."""
    if place.source != "register":
        return None
    label, tenant = fold(place.label), fold(place.tenant)
    for rule in assumptions.place_rules:
        if (not rule.types or place.type in rule.types) and (
            rule.wording.search(label) or (rule.access == "vacant" and rule.wording.search(tenant))
        ):
            return rule
    return None


def _report_unused_rules(places: gpd.GeoDataFrame, assumptions: Assumptions, feedback: Feedback) -> None:
    used = {_rule_for(place, assumptions) for place in places.drop(columns="geometry").itertuples()}
    unused = {
        f"{number} ({rule.reason})": rule.wording.pattern
        for number, rule in enumerate(assumptions.place_rules, 1)
        if rule not in used
    }
    assumptions.report_unmatched("place_rules.csv", "These rules fit no place", unused, feedback)


def _merge_shares(places: gpd.GeoDataFrame, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """Make one place of rows that agree in type and access and stand on one spot."""
    own = places[places.source == "register"]
    first = dict(zip(own.index, own.index, strict=True))
    alike = (own["type"] + own.access).to_numpy()
    # Two shops of one trade may well stand side by side, so those must coincide.
    limit = own["type"].isin(list(assumptions.place_types)).map({True: SHARE_M, False: 0.01}).to_numpy(float)
    # Thousands of rows may share one point, so only the first of each sort there is compared with the rest.
    leads = np.unique(
        pd.DataFrame(xy(own)).assign(alike=alike).groupby([0, 1, "alike"]).ngroup(), return_index=True
    )[1]
    b, a = own.geometry.iloc[leads].sindex.query(own.buffer(limit), predicate="intersects")
    for one, other in sorted(zip(leads[a].tolist(), b.tolist(), strict=True)):
        if one < other and alike[one] == alike[other]:
            first[own.index[other]] = first[own.index[one]]
    merged = own.source_rows.groupby(first).agg(join_ids)
    places = places.drop(own.index.difference(merged.index))
    places.loc[merged.index, "source_rows"] = merged
    return places.reset_index(drop=True)
