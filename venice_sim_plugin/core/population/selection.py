"""The conditions by which the settings narrow a population: trade, place, role, sex, name and area."""

from difflib import get_close_matches
from functools import cache

import geopandas as gpd
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.text import fold, some, split_list
from ..config.assumptions import Assumptions
from ..config.settings import Settings
from ..register.filling import role_in_words
from ..register.trades import Vocabulary
from ..tables.coordinates import WGS84
from ..tables.frames import text

# The setting that lists the wanted values, by the column that must have one of them.
LISTED = {
    "trade": "trade",
    "sestiere": "sestiere",
    "parish": "parish",
    "role": "only_role",
    "sex": "only_sex",
}
_MOST_SUGGESTED = 8


def selected(people: gpd.GeoDataFrame, settings: Settings, assumptions: Assumptions) -> gpd.GeoDataFrame:
    """Those who meet every condition. A value that is nobody's is refused, and so is a choice of nobody."""
    vocabulary = Vocabulary(assumptions.trades)
    for column, setting in LISTED.items():
        _refuse_unknown_values(people, column, getattr(settings, setting), assumptions)
    met = conditions_met(people, settings, vocabulary)
    chosen = people[met.all(axis=1)]
    if chosen.empty:
        counts = ", ".join(
            f"the {role_in_words(condition, assumptions)} fits {count:,}"
            for condition, count in met.sum().items()
        )
        raise InputError(f"Nobody meets all your conditions. Taken singly, {counts}. Choose more widely.")
    return chosen


def conditions_met(people: gpd.GeoDataFrame, settings: Settings, vocabulary: Vocabulary) -> pd.DataFrame:
    """A column for each condition that the settings make, which says who meets it.

    People with no coordinate system are taken to be in degrees.
    """
    met = pd.DataFrame(index=people.index)
    for column, setting in LISTED.items():
        if listed := getattr(settings, setting).strip(" ,;"):
            wanted = wanted_values(column, listed, vocabulary)
            met[column] = text(people, column).map(cache(fold)).isin(wanted)
    if words := fold(settings.only_name).replace(",", " ").split():
        names = text(people, "name").map(fold)
        met["name"] = [all(word in name for word in words) for name in names]
    if settings.only_area.strip():
        in_degrees = people.geometry.to_crs(WGS84) if people.crs else people.geometry
        met["area"] = in_degrees.intersects(_area(settings.only_area))
    return met.astype(bool)


def wanted_values(column: str, listed: str, vocabulary: Vocabulary) -> set[str]:
    """The folded values that a list stands for. So does the whole text, since a name may hold a comma."""
    words = [listed, *_words_in(listed)]
    if column == "trade":
        words += [vocabulary.lookup(word).english for word in words if vocabulary.knows(word)]
    return set(map(fold, words))


def _words_in(listed: str) -> tuple[str, ...]:
    return split_list(listed.replace(";", ","))


def _refuse_unknown_values(people: pd.DataFrame, column: str, listed: str, assumptions: Assumptions) -> None:
    """Refuse a list with a value that nobody has. A known trade may be nobody's, if another is somebody's."""
    if not _words_in(listed):
        return
    vocabulary = Vocabulary(assumptions.trades)
    values = text(people, column)
    commonest = list(values[values != ""].value_counts().index)
    theirs = set(map(fold, commonest))
    if fold(listed) in theirs:
        return
    unknown = [word for word in _words_in(listed) if not wanted_values(column, word, vocabulary) & theirs]
    if column == "trade" and len(unknown) < len(_words_in(listed)):
        unknown = [word for word in unknown if not vocabulary.knows(word)]
    if not unknown:
        return
    candidates = theirs | set(vocabulary.words if column == "trade" else ())
    similar = get_close_matches(fold(unknown[0]), sorted(candidates - {fold(unknown[0])}), 1, cutoff=0.75)
    hint = f" You may mean '{similar[0]}'." if similar else ""
    suggestions = some(commonest, _MOST_SUGGESTED) or "none"
    noun = role_in_words(column, assumptions)
    raise InputError(f"Nobody has the {noun} '{unknown[0]}'.{hint} Choose one of theirs: {suggestions}.")


def _area(wkt: str) -> shapely.Geometry:
    shape = shapely.from_wkt(wkt, on_invalid="ignore")
    if shape is None or not shapely.make_valid(shape).area:
        raise InputError("The setting only_area must be a POLYGON in WKT, in longitude and latitude.")
    return shapely.make_valid(shape)
