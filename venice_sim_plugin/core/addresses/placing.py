"""Gives each row of a register the point of its address."""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.limits import check_rows
from ..config.addresses import AddressRules, read_address_rules, read_rulings
from ..config.assumptions import Assumptions
from ..config.settings import DEFAULTS, Settings
from ..network.tidying import tidy_lines
from ..tables.coordinates import on_map
from ..tables.frames import texts
from ..tables.geometry import located, metric, metric_points, xy
from ..tables.whereabouts import assumptions_for
from . import cells
from .exactness import NOT_PLACED, PLACED_AT, PLACED_BY, Exactness, Failure
from .gazetteer import Gazetteer, Mention, count_names
from .matching import Match, Matcher, rulings_by_name
from .placement import Placement, report
from .reading import Address, AddressReader, StreetName
from .sources import doors_of, mentions_in_layer, mentions_in_network
from .spellings import spellings_table
from .street import Spot

_ROLES_THAT_NAME_A_ROW = ("id", "tenant", "given_name", "surname")


def place_addresses(
    register: pd.DataFrame,
    addresses: pd.DataFrame | None = None,
    *,
    network: pd.DataFrame | None = None,
    fields: Mapping[str, str] | None = None,
    address_fields: Mapping[str, str] | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> Placement:
    """Place each row of a register that has no coordinates by its street and house number.

    - `register` is the table as it was read from its file. A row that has coordinates keeps them.
    - `addresses` are located addresses, such as OpenStreetMap's or another register, or named streets.
    - `network` is the street network, whose names serve for the streets that `addresses` lack.
    - `fields` and `address_fields` name the column for `street`, `number` or `address`, in the register and
      in the addresses, where the usual names do not apply.
    - `settings` say whether to `accept_street_spellings` that are only proposed.
    - `assumptions` hold addresses.toml, and your rulings in street_names.csv.
    - `feedback` receives the messages.

    >>> placement = place_addresses(read_table("census.csv"), read_table("directory.csv", "addresses"))
    >>> register = read_register(placement.register)
    """
    check_rows(len(register), "The register")
    assumptions = assumptions or Assumptions()
    settings = assumptions.city.fitting(settings, SILENT)
    fields = assumptions.city.columns | dict(fields or {})
    given = {"register": register, "addresses": addresses, "network": network}
    given = {role: table for role, table in given.items() if table is not None}
    tables = on_map(given, fields, settings.crs, feedback)
    assumptions = assumptions_for(assumptions, *tables.values())
    rules = read_address_rules(assumptions.texts)
    reader = AddressReader(rules)
    columns = _checked_columns(tables["register"], fields, rules)
    rows, mentions = _in_metres(tables, address_fields or {}, assumptions, rules, feedback)

    feedback.info(f"The register's addresses are read from {columns}.")
    address_cells = cells.without_dittos(rows, columns, assumptions.wording.dittos, feedback)
    cells.warn_of_unread_numbers(texts(address_cells, columns.number), reader, feedback)
    column_of = cells.register_columns(tables["register"], fields)
    stated = cells.read_addresses(address_cells, columns, reader, {known.name.stem for known in mentions})
    households = cells.household_keys(rows, column_of, assumptions)
    row_addresses = cells.completed_by_household(stated, households)
    if column_of["relation"]:  # then the rows are in their households' order
        row_addresses = cells.completed_from_above(row_addresses, households)
    gazetteer = Gazetteer(mentions + doors_of(rows, stated, is_own=True), rules)

    outcomes: dict[int, Spot | Failure] = dict(_with_their_households(rows, row_addresses, households))
    sought = [row for row in np.flatnonzero(~located(rows)).tolist() if row not in outcomes]
    name_of = {row: name for row in sought if (name := row_addresses[row].street)}
    rulings = rulings_by_name(read_rulings(assumptions.texts), reader)
    names = count_names(name_of.values())
    matcher = Matcher(names, gazetteer, rulings, rules, accepts_proposals=settings.accept_street_spellings)
    matches = _match_all(names, matcher, feedback)

    dwellers = _dwellers(rows, column_of, households)
    outcomes |= dict.fromkeys(sought, Failure.NO_ADDRESS)
    for row, name in name_of.items():
        feedback.check()
        outcomes[row] = matches[name].locate(row_addresses[row].number, dwellers[row])

    failed = [name for row, name in name_of.items() if isinstance(outcomes[row], Failure)]
    placement = Placement(
        register=_with_outcomes(rows, outcomes),
        spellings=spellings_table(names, failed, matches, rulings),
    )
    placement.register.attrs = {key: value for key, value in register.attrs.items() if key != "crs"}
    report(placement, feedback)
    if any(households[row] for row in sought if row not in name_of):
        feedback.info(
            "A row with no street still takes part if the row above is placed and of its household."
        )
    return placement


def _checked_columns(
    register: pd.DataFrame, fields: Mapping[str, str], rules: AddressRules
) -> cells.AddressColumns:
    """The register's columns of addresses. It must have some, and rows."""
    if register.empty:
        raise InputError("The register is empty. Choose one with rows, or clear its filter.")
    columns = cells.address_columns(register, fields, rules)
    if not columns:
        raise InputError(
            "No column of the register was recognised as the street or the address. Choose it in the field "
            "picker, or use --field street=COLUMN and --field number=COLUMN. "
            f"The columns are: {', '.join(map(str, register.columns))}."
        )
    return columns


def _in_metres(
    tables: Mapping[str, pd.DataFrame],
    address_fields: Mapping[str, str],
    assumptions: Assumptions,
    rules: AddressRules,
    feedback: Feedback,
) -> tuple[gpd.GeoDataFrame, list[Mention]]:
    """The register with whatever points it has, and all that the other tables say of streets."""
    crs = None
    mentions = []
    if "network" in tables:
        lines = tidy_lines(tables["network"], None, assumptions).lines
        crs = lines.crs
        mentions += mentions_in_network(lines, rules)
    if "addresses" in tables:
        layer = metric(tables["addresses"], "addresses", crs)
        crs = layer.crs
        mentions += mentions_in_layer(layer, address_fields, rules, feedback)

    register = tables["register"]
    if cells.has_points(register):
        return metric_points(register, "register", crs), mentions
    if not mentions:
        no_names = ", and the streets have no names" if "network" in tables else ""
        raise InputError(f"The register has addresses but no coordinates{no_names}. {cells.HOW_TO_PLACE}")
    rows = pd.DataFrame(register.drop(columns="geometry", errors="ignore")).reset_index(drop=True)
    return gpd.GeoDataFrame(rows, geometry=[None] * len(rows), crs=crs), mentions


def _with_their_households(
    rows: gpd.GeoDataFrame, addresses: Sequence[Address], households: Sequence[str]
) -> dict[int, Spot]:
    """A spot for each row with no point whose household, at the same address or none, has just one."""
    has_point = located(rows)
    points = xy(rows).tolist()
    homes: dict[tuple[str, Address], set[tuple[float, float]]] = defaultdict(set)
    for row in np.flatnonzero(has_point).tolist():
        if households[row]:
            homes[households[row], addresses[row]].add(tuple(points[row]))

    spots = {}
    for row in np.flatnonzero(~has_point).tolist():
        home = homes.get((households[row], addresses[row]), set())
        if len(home) == 1:
            spots[row] = Spot(*min(home), exactness=Exactness.HOUSEHOLD, matched="")
    return spots


def _match_all(
    names: Collection[StreetName], matcher: Matcher, feedback: Feedback
) -> dict[StreetName, Match]:
    matches = {}
    for done, name in enumerate(sorted(names)):
        feedback.progress(done / len(names))
        matches[name] = matcher.match(name)
    return matches


def _dwellers(
    rows: pd.DataFrame, column_of: Mapping[str, str | None], households: Sequence[str]
) -> list[str]:
    """For each row, what its spot is drawn for if it has no number: its household, or its id and name."""
    naming = [column for role in _ROLES_THAT_NAME_A_ROW if (column := column_of[role])]
    naming = naming or sorted(map(str, rows.columns.drop("geometry")))
    own_keys = map("/".join, zip(*(texts(rows, column) for column in naming), strict=True))
    return [household or own_key for household, own_key in zip(households, own_keys, strict=True)]


def _with_outcomes(rows: gpd.GeoDataFrame, outcomes: Mapping[int, Spot | Failure]) -> gpd.GeoDataFrame:
    """The rows with their points, and with how each was found. One that was placed before still says how."""
    points = rows.geometry.to_numpy().copy()
    placed_by = texts(rows, PLACED_BY, default=Exactness.COORDINATES.value)
    placed_at = texts(rows, PLACED_AT)
    not_placed = [""] * len(rows)
    for row, outcome in outcomes.items():
        if isinstance(outcome, Failure):
            placed_by[row] = placed_at[row] = ""
            not_placed[row] = outcome.value
        else:
            points[row] = shapely.Point(outcome.x, outcome.y)
            placed_by[row] = outcome.exactness.value + outcome.mark
            placed_at[row] = outcome.matched
    added = pd.DataFrame({PLACED_BY: placed_by, PLACED_AT: placed_at, NOT_PLACED: not_placed}, dtype=object)
    own = pd.DataFrame(rows.drop(columns=["geometry", *added.columns], errors="ignore"))
    return gpd.GeoDataFrame(own.join(added), geometry=points, crs=rows.crs)
