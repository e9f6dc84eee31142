"""Describes places: what each is in English, its kind, its hours, and who may enter it."""

import re
from dataclasses import replace

import geopandas as gpd
import pandas as pd

from ..base.feedback import Feedback
from ..base.text import clock, fold
from ..config.assumptions import Assumptions
from ..config.settings import Settings
from ..config.trades_and_places import PlaceRule, PlaceType, Work
from .row_keys import Row
from .trades import Vocabulary

FROM_REGISTER = "register"  # the `source` of a place that is no added landmark
_KEEPER = re.compile(r"(inn|.+(?= ))\s?keeper")

# The columns of the places layer, in their order.
_COLUMNS = [
    "place_id",
    "type",  # the register's own word
    "english",
    "label",
    "kind",
    "access",
    "why",  # the reason for its access
    "opens",
    "closes",
    "days",
    "half_days",  # further days, on which it is open until noon for errands
    "category",  # of its trade, if it is a shop
    "only_for",  # a community
    "not_for",  # likewise
    "parish",
    "sestiere",
    "source",
    "source_rows",
    "origin",
    "synthetic",
    "geometry",
]
# Those that `_details` gives.
_DETAILS = [
    "type",
    "english",
    "kind",
    "access",
    "why",
    "opens",
    "closes",
    "days",
    "half_days",
    "category",
    "only_for",
    "not_for",
]
# Those that a landmark or a published place may lack.
_EMPTY_IF_LACKING = ("tenant", "parish", "sestiere", "source_rows", "origin")


class PlaceDescriber:
    """Describes places by place_types.csv, trades.csv and place_rules.csv, and notes which rules it used."""

    def __init__(self, settings: Settings, assumptions: Assumptions) -> None:
        self._method = settings.method
        self._assumptions = assumptions
        self._vocabulary = Vocabulary(assumptions.trades)
        self._used_rules: set[PlaceRule] = set()

    def describe(self, places: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
        """The places layer, for places that have at least a `place_id`, `type`, `label` and `source`."""
        places = places.reindex(columns=[*_COLUMNS, "tenant"])
        places = places.astype(dict.fromkeys(_EMPTY_IF_LACKING, object))
        places = places.fillna(dict.fromkeys(_EMPTY_IF_LACKING, ""))
        rows = [self._details(place) for place in places.itertuples()]
        details = pd.DataFrame(rows, index=places.index, dtype=object)
        details = details.reindex(columns=_DETAILS).astype(object)  # text, even where there are no places
        return places.assign(**details).reindex(columns=_COLUMNS)

    def report_unused_rules(self, feedback: Feedback) -> None:
        """Report the rules of place_rules.csv that decided the access of no place described so far."""
        unused = {}
        for number, rule in enumerate(self._assumptions.place_rules, start=1):
            if rule not in self._used_rules:
                unused[f"{number} ({rule.reason})"] = rule.wording.pattern
        self._assumptions.report_unmatched("place_rules.csv", "These rules fit no place", unused, feedback)

    def _details(self, place: Row) -> dict[str, str]:
        """What is usual for the place's type, unless a rule gives it another access, or another type."""
        place_types = self._assumptions.place_types
        type_name = place.type
        place_type = place_types.get(type_name) or self._type_of_shop(place)
        why = ""
        if self._method.restricts_access:
            rule = self._first_rule_that_fits(place)
            if rule:
                self._used_rules.add(rule)
                type_name = rule.new_type or type_name
                place_type = replace(place_types.get(type_name, place_type), access=rule.access)
                why = rule.reason
            elif place_type.access != "public":
                why = "usual for its type"
        else:
            place_type = replace(place_type, access="public", only_for="", not_for="")
        half_days = ""
        if self._method.keeps_customs:
            keeper = self._assumptions.trades.spelt(type_name)
            if type_name in place_types and keeper and keeper.work == Work.SHOP:  # as an oven or an inn has
                place_type = replace(place_type, category=keeper.category)
            community = self._assumptions.wording.community(place.parish)
            half_days = self._assumptions.calendar.half_days(community, place_type.category)
        return {
            "type": type_name,
            "english": place_type.english,
            "kind": place_type.kind,
            "access": place_type.access,
            "why": why,
            "opens": clock(place_type.opens),
            "closes": clock(place_type.closes),
            "days": place_type.days,
            "half_days": half_days,
            "category": place_type.category,
            "only_for": place_type.only_for,
            "not_for": place_type.not_for,
        }

    def _type_of_shop(self, place: Row) -> PlaceType:
        """The description of a place whose type is not in place_types.csv, and so is taken for a trade."""
        trade = self._vocabulary.lookup(place.type)
        community = self._assumptions.wording.community(place.parish)
        return PlaceType(
            english=premises_of(trade.english, self._vocabulary),
            kind=trade.kind if self._method.trades_give_kinds else "shop",
            access="public",
            opens=trade.opens,
            closes=trade.closes,
            days=self._assumptions.calendar.shop_days(community, trade.category),
            category=trade.category,
        )

    def _first_rule_that_fits(self, place: Row) -> PlaceRule | None:
        """Rules go by a register row's function. A vacancy may also be written in place of the tenant."""
        if place.source != FROM_REGISTER:
            return None
        function = fold(place.label)
        tenant = fold(place.tenant)
        for rule in self._assumptions.place_rules:
            if rule.types and place.type not in rule.types:
                continue
            if rule.wording.search(function) or (rule.access == "vacant" and rule.wording.search(tenant)):
                return rule
        return None


def premises_of(trade: str, vocabulary: Vocabulary) -> str:
    """What a trade's shop is called: a baker has a "baker's shop", a coffee-house keeper a "coffee house"."""
    if vocabulary.tells_work and (kept := _KEEPER.fullmatch(trade)):
        return kept[1].replace("-", " ")
    premises = trade.removesuffix(" keeper").replace("-house", " house")
    if premises == trade:
        return f"{trade}'s shop"
    return premises
