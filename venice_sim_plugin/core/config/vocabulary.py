"""The fixed words in which a day is described. Each is stored in the run file as its value."""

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
DELIVERED = "delivered"  # the `outcome` of a load that has reached its destination

# The built-in minds, as the columns `mind` and `thought_by` name them.
RULES = "rules"
LANGUAGE = "language"

# The choice of someone who takes none of the options.
NO_CHOICE = "none"
