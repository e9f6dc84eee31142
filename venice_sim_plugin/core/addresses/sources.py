"""Turns what the user has, a layer of addresses or of named streets, into mentions of streets."""

import re
from collections.abc import Mapping, Sequence

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import counted, some
from ..config.addresses import AddressRules
from ..config.columns import find_column
from ..config.vocabulary import Means
from ..tables.frames import attribute_names, texts
from ..tables.geometry import located
from .cells import AddressColumns, read_addresses
from .exactness import PLACED_BY, Exactness
from .gazetteer import Mention
from .reading import Address, AddressReader
from .street import Door

# A point that was itself placed less exactly than this is no evidence of an address.
_EVIDENCE = ("", Exactness.COORDINATES, Exactness.NUMBER)
_OTHER_TAGS = "other_tags"  # where GDAL puts the tags of OpenStreetMap that get no column
_BETWEEN_NAMES = re.compile(r"[;|,]")  # of a line that has several
_COLUMNS_IN_A_MESSAGE = 12


def mentions_in_layer(
    layer: gpd.GeoDataFrame, chosen: Mapping[str, str], rules: AddressRules, feedback: Feedback
) -> list[Mention]:
    """The doors and named lines of a layer in metres. `chosen` names its column for a part of an address."""
    layer = _with_tags_as_columns(layer, rules)
    columns = _layer_columns(layer, chosen, rules)
    is_line = _is_line(layer)
    name_columns = [columns.street] if "street" in chosen else _name_columns(layer, rules)
    lines = _named_lines(layer[is_line], name_columns, rules, is_of_network=False)

    others = layer[~is_line & located(layer)]
    addresses = read_addresses(others, columns, AddressReader(rules))
    doors = doors_of(others, addresses, is_own=False)
    if not doors and not lines:
        names = some(attribute_names(layer), _COLUMNS_IN_A_MESSAGE)
        raise InputError(
            f"The addresses layer names no street. Its columns are: {names or 'none'}. Name the right ones "
            "street and number, or address; or choose them in Place addresses."
        )
    if doors:
        usable = sum(address.street is not None for address in addresses)
        total = counted(int((~is_line).sum()), "row")
        feedback.info(f"Addresses with a point and a street: {usable:,} of {total}, read from {columns}.")
    return doors + lines


def mentions_in_network(lines: gpd.GeoDataFrame, rules: AddressRules) -> list[Mention]:
    """The named streets among the tidied lines of a network."""
    return _named_lines(lines[lines.means == Means.WALK], ["name"], rules, is_of_network=True)


def doors_of(rows: gpd.GeoDataFrame, addresses: Sequence[Address], *, is_own: bool) -> list[Mention]:
    """A door for each number of each row that has a shape and a street. `is_own` is as in `Door`."""
    points = shapely.bounds(shapely.point_on_surface(rows.geometry.to_numpy()))[:, :2].tolist()
    mentions = []
    for (x, y), address, placed_by in zip(points, addresses, texts(rows, PLACED_BY), strict=True):
        if address.street and placed_by in _EVIDENCE and np.isfinite(x):
            for number in address.numbers or (None,):
                mentions.append(Mention(address.street, door=Door(x, y, number, is_own)))
    return mentions


def _layer_columns(layer: pd.DataFrame, chosen: Mapping[str, str], rules: AddressRules) -> AddressColumns:
    names = attribute_names(layer)
    for role, column in chosen.items():
        if role not in AddressColumns._fields:
            raise InputError(f"'{role}' is no part of an address. Use {', '.join(AddressColumns._fields)}.")
        if not find_column(names, [column]):
            raise InputError(
                f"The addresses layer has no column '{column}' for the {role}. "
                f"Choose one of {', '.join(names)}."
            )
    column_of = {role: find_column(names, [column]) for role, column in chosen.items()}
    free = [name for name in names if name not in column_of.values()]
    return AddressColumns(
        *(column_of.get(role) or find_column(free, rules.columns[role]) for role in AddressColumns._fields)
    )


def _name_columns(lines: pd.DataFrame, rules: AddressRules) -> list[str | None]:
    """Every column in which a line may have its name."""
    names = [str(column) for column in lines.columns]
    found = (find_column(names, [name]) for name in (*rules.columns["line_name"], *rules.columns["street"]))
    return [column for column in dict.fromkeys(found) if column]


def _is_line(layer: gpd.GeoDataFrame) -> np.ndarray:
    return np.asarray(shapely.get_dimensions(layer.geometry.to_numpy()) == 1)


def _named_lines(
    lines: gpd.GeoDataFrame, name_columns: Sequence[str | None], rules: AddressRules, *, is_of_network: bool
) -> list[Mention]:
    reader = AddressReader(rules)
    parts, positions = shapely.get_parts(shapely.normalize(lines.geometry.to_numpy()), return_index=True)
    is_drawn = (shapely.get_type_id(parts) == shapely.GeometryType.LINESTRING) & (shapely.length(parts) > 0)
    mentions = []
    for column in name_columns:
        cells = texts(lines, column)
        for part, position in zip(parts[is_drawn], positions[is_drawn], strict=True):
            for written in _BETWEEN_NAMES.split(cells[position]):
                if name := reader.name(written.strip("[]'\" ")):  # osmnx saves a list as ['a', 'b']
                    mentions.append(Mention(name, line=part, is_of_network=is_of_network))
    return mentions


def _with_tags_as_columns(layer: gpd.GeoDataFrame, rules: AddressRules) -> gpd.GeoDataFrame:
    """The layer with a column for each tag of an address or a name that lies among its other tags."""
    if _OTHER_TAGS not in layer:
        return layer
    other_tags = pd.Series(texts(layer, _OTHER_TAGS), index=layer.index, dtype=object)
    layer = layer.copy()
    for tag in (name for names in rules.columns.values() for name in names):
        values = other_tags.str.extract(rf'"{re.escape(tag)}"=>"((?:[^"\\]|\\.)*)"', expand=False)
        if values.notna().any():
            layer[tag] = values.where(values.notna(), texts(layer, tag))
    return layer
