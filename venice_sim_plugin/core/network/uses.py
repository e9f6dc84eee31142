"""Tells by its tags what each feature of a network layer is, and on which level it runs."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd

from ..config.street_tags import ANY_VALUE, Condition, TagRule, Use
from ..tables.tags import Tags
from .graph import GROUND

_UNKNOWN_TAGS = "no known tag"
_DENIALS = ("no", "false", "f", "0")  # which * does not stand for
_THROUGH_A_HOUSE = ("building_passage", "covered", "passage")  # tunnels that stay on the ground
# A feature with a value in one of these columns comes from OpenStreetMap, and was not drawn by the user.
_OSM_COLUMNS = ("osm_id", "osmid", "osm_way_id", "full_id", "@id", "@osmid", "other_tags", "tags")
_NAME_KEYS = ("name", "street_name", "streetname", "street", "nome", "nom", "naam", "nombre")


class Uses(NamedTuple):
    """What the tags say of a layer. Each array has an entry for each feature."""

    use: np.ndarray
    tag: np.ndarray  # that decided the use; empty for a feature that is walked because nothing was said
    has_tagged_streets: bool


def find_uses(tags: Tags, count: int, rules: Sequence[TagRule]) -> Uses:
    """Give each of so many features the use of the first rule that it meets.

    In a layer of the user's own, a column such as `route` may hold anything. So rules with a * count only
    if another rule finds a street in the layer. A feature that meets no rule is walked, unless it stands
    among such streets and comes from OpenStreetMap.
    """
    met = [_tags_meeting(rule, tags, count) for rule in rules]
    has_tagged_streets = any(
        rule.use == Use.WALK and rule.names_its_values and (found != "").any()
        for rule, found in zip(rules, met, strict=True)
    )

    use = np.full(count, Use.WALK.value, object)
    tag = np.full(count, "", object)
    for rule, found in zip(rules, met, strict=True):
        if has_tagged_streets or rule.names_its_values:
            is_decided_now = (tag == "") & (found != "")
            use[is_decided_now] = rule.use.value
            tag[is_decided_now] = found[is_decided_now]

    if has_tagged_streets:
        is_from_osm = np.any([tags.is_given(column) for column in _OSM_COLUMNS], axis=0)
        is_something_else = is_from_osm & (tag == "")
        use[is_something_else] = Use.NO_STREET.value
        tag[is_something_else] = _UNKNOWN_TAGS
    return Uses(use=use, tag=tag, has_tagged_streets=has_tagged_streets)


def find_levels(tags: Tags) -> np.ndarray:
    """Each feature's level: its tag `layer`, or else 1 for a bridge, -1 for a tunnel, and 0 for the rest."""
    cells = zip(tags.values("layer"), tags.values("bridge"), tags.values("tunnel"), strict=True)
    return np.array([_level(*cell) for cell in cells], np.int64)


def find_names(tags: Tags, count: int) -> list[str]:
    """Each feature's name, if any. One that osmnx has made of several streets has all their names."""
    key = next(filter(tags.has, _NAME_KEYS), None)
    if key is None:
        return [""] * count
    return ["; ".join(dict.fromkeys(names)) for names in tags.as_written(key)]


def _level(layers: tuple[str, ...], bridges: tuple[str, ...], tunnels: tuple[str, ...]) -> int:
    numbers = [int(layer) for layer in layers if layer.removeprefix("-").isdecimal() and len(layer) <= 2]
    if any(numbers):
        return max(numbers, key=abs)
    if set(bridges).difference(_DENIALS):
        return GROUND + 1
    if set(tunnels).difference(_DENIALS, _THROUGH_A_HOUSE):
        return GROUND - 1
    return GROUND


def _tags_meeting(rule: TagRule, tags: Tags, count: int) -> np.ndarray:
    """For each feature, the tags by which it meets a rule, such as "highway=path + foot=no", or else ""."""
    first, *others = (_tag_meeting(condition, tags, count) for condition in rule.conditions)
    for other in others:
        meets_both = (first != "") & (other != "")
        first[~meets_both] = ""
        first[meets_both] += " + " + other[meets_both]
    return first


def _tag_meeting(condition: Condition, tags: Tags, count: int) -> np.ndarray:
    """For each feature, the first tag by which it meets a condition, or else ""."""
    found = np.full(count, "", object)
    for key in filter(tags.has, condition.keys):
        # Few cells differ, so each is looked at once.
        numbers, different = pd.factorize(pd.Series(tags.values(key), dtype=object))
        fitting = [_fitting_tag(key, values, condition) for values in different]
        found = np.where(found == "", np.array(fitting, object)[numbers], found)
    return found


def _fitting_tag(key: str, values: tuple[str, ...], condition: Condition) -> str:
    for value in values:
        if value in condition.values or (ANY_VALUE in condition.values and value not in _DENIALS):
            return f"{key}={value}"
    return ""
