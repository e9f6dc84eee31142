"""How time and memory grow with the register and the network, and with runs of an odd shape."""

import tempfile
from concurrent.futures import ProcessPoolExecutor
from itertools import pairwise
from pathlib import Path

import geopandas as gpd
import numpy as np
import pandas as pd
import shapely

from .. import api
from ..venice_sim_plugin.core.config.folders import find_files
from .measuring import FIXED_WORK, Measured, best_run, extract, venice

MOST_GROWTH = 12
MOST_DISPROPORTION = 2
_LETTERS = ("", *"bcdfglmnp")  # each copy's ids and surnames end in one
_METRIC = "EPSG:32633"
_COPIES_IN_A_ROW = 5
_GAP_M = 100
_ALL_PLACES = ("--most-of-a-kind", 10**6)


def _as_other_people(rows: gpd.GeoDataFrame, letter: str) -> gpd.GeoDataFrame:
    """The register with other ids and surnames."""
    if not letter:
        return rows
    names = rows.ten_name.str.replace(r"\b([A-Z]\w+)$", rf"\1{letter}o", regex=True)
    return rows.assign(uid=rows.uid + letter, ten_name=names)


def _write_crowded_register(path: Path) -> None:
    """Ten copies of the register on the same streets, each row moved by some metres."""
    rows = api.read_table(extract())
    random = np.random.default_rng(1)
    copies = [rows]
    for letter in _LETTERS[1:]:
        x, y = rows.get_coordinates().to_numpy().T + random.uniform(-10, 10, (2, len(rows)))
        copies.append(_as_other_people(rows, letter).set_geometry(gpd.points_from_xy(x, y, crs=rows.crs)))
    pd.concat(copies).to_file(path)


def write_ten_venices(folder: Path) -> None:
    """A data folder with ten copies of the city side by side, each joined to the next by a street."""
    files = find_files(venice(), frozenset())
    layers = {role: api.read_table(path, role) for role, path in files.items()}
    marks = layers["landmarks"]
    points = gpd.points_from_xy(marks.pop("longitude"), marks.pop("latitude"), crs="EPSG:4326")
    layers["landmarks"] = gpd.GeoDataFrame(marks, geometry=points)
    west, south, east, north = layers["network"].to_crs(_METRIC).total_bounds

    for role, layer in layers.items():
        in_metres = layer.drop(columns="fid", errors="ignore").to_crs(_METRIC)
        copies = []
        for number, letter in enumerate(_LETTERS):
            row, column = divmod(number, _COPIES_IN_A_ROW)
            column = _COPIES_IN_A_ROW - 1 - column if row else column  # so that each is next to the last
            moved = in_metres.translate(column * (east - west + _GAP_M), row * (north - south + _GAP_M))
            copy = _as_other_people(in_metres, letter) if role == "register" else in_metres
            copies.append(copy.set_geometry(moved))
        if role == "network":
            copies.append(_streets_between(copies))
        pd.concat(copies).to_crs(layer.crs).to_file(folder / f"{files[role].stem}.geojson")


def _streets_between(networks: list[gpd.GeoDataFrame]) -> gpd.GeoDataFrame:
    """A street between the nearest corners of each network and the next."""
    streets = [network.geometry[network["Type"] == "road"] for network in networks]
    corners = [shapely.multipoints(shapely.get_coordinates(lines.to_numpy())) for lines in streets]
    joins = [shapely.shortest_line(one, other) for one, other in pairwise(corners)]
    return gpd.GeoDataFrame({"Type": ["road"] * len(joins)}, geometry=joins, crs=_METRIC)


def _write_one_name(path: Path) -> None:
    """The register with one tenant on 1,000 rows, which is the most that it may have."""
    rows = api.read_table(extract())
    rows.loc[rows.sample(1000, random_state=1).index, "ten_name"] = "Zuanne Nessuno"
    rows.to_file(path)


def _compare(name: str, usual: Measured, other: Measured) -> list[float]:
    """Print two runs side by side, and return the ratios of their times and of their memory."""
    ratios = [other.seconds / usual.seconds, other.megabytes / usual.megabytes]
    print(
        f"{name}: {usual.seconds:.1f} s to {other.seconds:.1f} s ({ratios[0]:.1f} times), "
        f"{usual.megabytes:,.0f} MB to {other.megabytes:,.0f} MB of memory ({ratios[1]:.1f} times), "
        f"files of {usual.file_megabytes:,.0f} MB and {other.file_megabytes:,.0f} MB"
    )
    return ratios


def tenfold() -> bool:
    """Print the figures, and return whether one is over its limit."""
    with tempfile.TemporaryDirectory() as temporary:
        folder = Path(temporary, "ten")
        folder.mkdir()
        register = Path(temporary, "register.geojson")
        with ProcessPoolExecutor(1) as other:  # a child's peak memory starts from its parent's
            other.submit(_write_crowded_register, register).result()
            other.submit(write_ten_venices, folder).result()
        one = best_run(2, *_ALL_PLACES)
        growth = _compare("Ten times the register", one, best_run(1, "--register", register, *_ALL_PLACES))
        growth += _compare("And ten times the network", one, best_run(1, "--data", folder, *_ALL_PLACES))
    print(f"Each may grow {MOST_GROWTH} times")
    return max(growth) > MOST_GROWTH


def proportion() -> bool:
    """Print the figures, and return whether one is over its limit."""
    many = best_run(2, *FIXED_WORK, "--agents", 400, "--days", 2)
    one = best_run(2, *FIXED_WORK, "--agents", 1, "--days", 800)
    ratios = _compare("400 people for 2 days, and 1 for 800", many, one)
    with tempfile.TemporaryDirectory() as temporary:
        register = Path(temporary, "register.geojson")
        with ProcessPoolExecutor(1) as other:
            other.submit(_write_one_name, register).result()
        ratios += _compare("One name on 1,000 rows", best_run(2), best_run(2, "--register", register))
    print(f"Each may grow {MOST_DISPROPORTION} times")
    return max(ratios) > MOST_DISPROPORTION
