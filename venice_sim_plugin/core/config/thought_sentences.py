"""The sentences from which the rules make thoughts. thoughts.toml explains how they are pooled."""

from .detour_habits import AT_REST
from .entries import Entry
from .shapes import SENTENCES
from .trades_and_places import KINDS
from .vocabulary import Activity, Means

# Each has a table in thoughts.toml.
SITUATIONS: tuple[str, ...] = (
    *AT_REST,
    Activity.TRAVEL_TO_SHOP,
    Activity.TRAVEL_HOME,
    "WORK",  # in place of SHOP, for someone who keeps none
    "TRAVEL_TO_WORK",
    Activity.VISIT,
    Means.FERRY,
    "setting_out",  # on a detour
    "company",  # in someone else's house or shop, or in a room during an episode
    "alarm",  # outside a place that something has closed
    *KINDS,  # at a place of that kind
)


def parse_thoughts(file: Entry) -> dict[str, dict[str, list[str]]]:
    """Read thoughts.toml, into lists of sentences by situation and then by occasion.

    Every situation has the occasion "any". Its others are times of day and categories of trade.
    """
    file.check_keys(SITUATIONS)
    thoughts = {}
    for situation in SITUATIONS:
        occasions = file.table(situation)
        thoughts[situation] = {
            occasion: occasions.get(occasion, SENTENCES) for occasion in ("any", *occasions)
        }
    return thoughts
