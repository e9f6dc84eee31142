"""The two built-in sets of assumptions: Venice's, and a neutral one for any other city."""

import math

from ..base.about import DATA

VENICE = "venice"
NEUTRAL = "neutral"
SETS = (VENICE, NEUTRAL)

BUILT_IN = DATA / "assumptions"  # Venice's files
NEUTRAL_FILES = DATA / "neutral_assumptions"  # only those that differ from them

_MIDDLE_OF_VENICE = (12.3359, 45.438)
SAME_CITY_DEGREES = 0.2  # data that lie further than this from a city's middle are of another


def built_in_texts(set_name: str) -> dict[str, str]:
    """The text of each file of a set, by the file's name."""
    folders = [BUILT_IN] if set_name == VENICE else [BUILT_IN, NEUTRAL_FILES]
    return {path.name: path.read_text("utf-8") for folder in folders for path in sorted(folder.iterdir())}


def set_for(longitude: float, latitude: float) -> str:
    """The set that suits data which lie at this point."""
    is_in_venice = math.dist((longitude, latitude), _MIDDLE_OF_VENICE) <= SAME_CITY_DEGREES
    return VENICE if is_in_venice else NEUTRAL
