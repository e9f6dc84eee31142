"""Writes comparisons as one GeoPackage, which holds all that it takes to show them."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path

import geopandas as gpd
import pandas as pd
import pyogrio

from ..base.about import version
from ..base.output_kinds import DIFFERENCE_MAPS
from ..base.paths import for_gdal
from ..base.text import counted
from ..config.settings import Settings
from ..config.vocabulary import Means
from ..reports.wording import dates_in_words, with_conditions
from ..runfile.styles import style_rows
from ..runfile.summary import DISCLAIMER, SYNTHETIC
from ..runfile.writing import writing_geopackage
from .comparison_file import (
    DIFFERENCES,
    FERRIES,
    LAND,
    NAMES,
    areas_layer,
    difference_layer,
    scenario_key,
    subject_key,
    summary_key,
)
from .findings import change_in_words
from .measure_names import MEASURES, PEOPLE

# The style and the description of each table of the base map.
_BASE_MAP = {
    LAND: ("land", "The land around the streets"),
    NAMES: ("names", "The names of districts, canals and churches"),
    FERRIES: ("streets", "The ferry lines of the baseline"),
}


@dataclass(frozen=True, kw_only=True)
class Comparisons:
    """What goes into a file of comparisons."""

    maps: Mapping[str, gpd.GeoDataFrame]  # of the streets, by each comparison's title
    areas: Mapping[str, gpd.GeoDataFrame]  # of the scenarios, likewise
    scenarios: Mapping[str, str]  # the title of each scenario that alone sets a comparison apart, likewise
    baselines: Mapping[str, Settings]  # likewise
    differences: pd.DataFrame  # a row for each comparison and measure
    base_map: Mapping[str, gpd.GeoDataFrame]  # any of the tables `land`, `shore`, `names` and `ferries`
    seeds: int
    synthetic: bool
    is_venetian: bool  # whether the runs have Venice's assumptions
    cautions: list[str]
    credit: str


def write_comparisons(comparisons: Comparisons, path: Path) -> None:
    """Write the file, with a style for each layer. It replaces only an earlier file of its kind."""
    tables: dict[str, pd.DataFrame] = {}
    styles = {}
    # The table `run` has a key for each other table, which tells those from a user's own.
    about = _about(comparisons)
    for number, (title, streets) in enumerate(comparisons.maps.items(), 1):
        tables[difference_layer(number)] = streets
        styles[difference_layer(number)] = "difference"
        about[difference_layer(number)] = title
        about[summary_key(number)] = f"{change_in_words(streets).capitalize()}."
        about[scenario_key(number)] = comparisons.scenarios.get(title, "")
        about[subject_key(number)] = _subject(comparisons, title)
        if len(comparisons.areas[title]):
            tables[areas_layer(number)] = comparisons.areas[title]
            styles[areas_layer(number)] = "scenario_areas"
            about[areas_layer(number)] = title
    base_map = dict(comparisons.base_map)
    if "shore" in base_map:
        base_map[LAND] = base_map["shore"]
    for name, (style, description) in _BASE_MAP.items():
        if len(base_map.get(name, ())):
            tables[name] = base_map[name]
            styles[name] = style
            about[name] = description
    tables[DIFFERENCES] = comparisons.differences.assign(label=comparisons.differences.measure.map(MEASURES))
    about[DIFFERENCES] = "Each measure's difference from the baseline"

    tables["run"] = pd.DataFrame({"key": list(about), "value": list(about.values())})
    if styles:
        tables["layer_styles"] = pd.DataFrame(style_rows(styles, is_venetian=comparisons.is_venetian))
    with writing_geopackage(path, DIFFERENCE_MAPS) as draft:
        for name, table in tables.items():
            has_polygons = styles.get(name) in ("scenario_areas", "land")
            pyogrio.write_dataframe(
                table, for_gdal(draft), layer=name, driver="GPKG", promote_to_multi=has_polygons
            )


def ferry_lines(streets: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The table `ferries`, from a run's streets."""
    return streets[streets.means == Means.FERRY].filter(["means", "position", "geometry"])


def _subject(comparisons: Comparisons, title: str) -> str:
    """Such as "3,857 merchants, 1 June 1740"."""
    settings = comparisons.baselines[title]
    differences = comparisons.differences
    row = differences[(differences.comparison == title) & (differences.measure == PEOPLE)]
    are_merchants = comparisons.is_venetian and not settings.has_householders  # elsewhere, many keep no shop
    nouns = ("merchant", "merchants") if are_merchants else ("person", "people")
    people = counted(round(row.baseline.sum()), *nouns)
    return f"{with_conditions(people, settings)}, {dates_in_words(settings)}"


def _about(comparisons: Comparisons) -> dict[str, str]:
    """The entries of the table `run` that hold for all the comparisons."""
    return {
        "version": version(),
        "seeds": str(comparisons.seeds),
        "synthetic": json.dumps(comparisons.synthetic),
        "cautions": json.dumps(comparisons.cautions),
        "notice": f"{DISCLAIMER} {SYNTHETIC}" if comparisons.synthetic else DISCLAIMER,
        "credit": comparisons.credit,
    }
