"""The fixed words in which a day is described. Each is stored in the run file as its value."""

from enum import StrEnum


class Means(StrEnum):
    """How a line of the network, or a leg of a trip, is travelled."""

    WALK = "walk"
    FERRY = "ferry"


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


# The built-in minds, as the columns `mind` and `thought_by` name them.
RULES = "rules"
LANGUAGE = "language"

# The choice of someone who takes none of the options.
NO_CHOICE = "none"
