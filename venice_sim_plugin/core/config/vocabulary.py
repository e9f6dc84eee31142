"""The fixed words in which a run describes people and their days, and how a reader is told some of them."""

from enum import StrEnum
from typing import NamedTuple


class Means(StrEnum):
    """How a line of the network, or a leg of a trip, is travelled."""

    WALK = "walk"
    FERRY = "ferry"
    BOAT = "boat"  # along the waterways, from mooring to mooring


class Activity(StrEnum):
    """What a person's routine has them doing. A detour leaves the activity as it was."""

    HOME = "HOME"
    SHOP = "SHOP"  # at their own shop, or at whatever else is their work
    FREE_TIME = "FREE_TIME"
    TRAVEL_TO_SHOP = "TRAVEL_TO_SHOP"
    TRAVEL_HOME = "TRAVEL_HOME"
    VISIT = "VISIT"
    NIGHT = "NIGHT"  # at home because the routine says nothing else; a run records it as HOME


class Mode(StrEnum):
    """Whether a person is following their routine, or has left it for a detour."""

    ROUTINE = "ROUTINE"
    DETOURING = "DETOURING"  # on the way to the detour's place
    AT_DETOUR = "AT_DETOUR"


class Purpose(StrEnum):
    """Why a trip is made. The way back from a visit has the visit's purpose."""

    HOME = "home"
    WORK = "work"
    SHOPPING = "shopping"  # for a household
    SUPPLIES = "supplies"  # for a shop
    DELIVERY = "delivery"
    WATER = "water"
    CARE = "care"  # at the barber's or the apothecary's
    SCHOOL = "school"
    WORSHIP = "worship"
    COUNCIL = "council"  # or other business of the state
    LEISURE = "leisure"
    VISIT = "visit"  # any other
    DETOUR = "detour"


class Motive(NamedTuple):
    """The reason for a stay or a trip."""

    purpose: str
    goods: str = ""  # what is to be bought
    custom: str = ""  # the name of the one that calls for it


# The `state` of a leg that a boatman rows, as against one on which someone is carried.
ROWING = "rowing"
VISITING = "visiting"  # the `state` of a stay that is a visit, on a detour or as an obligation
DELIVERED = "delivered"  # the `outcome` of a load that has reached its destination

# The built-in minds, as the columns `mind` and `thought_by` name them.
RULES = "rules"
LANGUAGE = "language"

# The choice of someone who takes none of the options.
NO_CHOICE = "none"


# What the map's legend tells apart, with its colours in styles/positions.qml.
STATES = {
    "at home": "#b5ada0",
    "keeping shop": "#0072b2",
    "at leisure": "#009e73",
    "visiting": "#f0e442",
    "walking": "#d55e00",
    "on a ferry": "#1b1b1b",
    "in a boat": "#cc79a7",
    "rowing": "#56b4e9",
}

# How someone's home was found: as a run stores it, and as a reader is told.
_HOME_BASIS_IN_WORDS = {
    "house row": "a house rented under this name",
    "house-and-shop row": "at the shop, which is also a dwelling",
    "first row": "no house found; put at the first row",
    "unknown": "unknown; put at the shop",
    "drawn": "unknown; drawn from dwellings nearby",
    "corrected": "where the historian has put it",
}


def home_in_words(basis: str) -> str:
    """How someone's home was found, for a reader. `basis` is the word that a run stores for it."""
    return _HOME_BASIS_IN_WORDS.get(basis, basis or "as given")


def trade_in_words(trade: str, role_basis: str) -> str:
    """Someone's trade or role, marked if the simulation drew it for them."""
    return f"{trade} (drawn)" if role_basis == "assigned" else trade
