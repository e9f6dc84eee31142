"""The columns in which a placed register says how each row came by its point, and their values."""

from enum import StrEnum

PLACED_BY = "placed_by"  # an Exactness, and perhaps one of the marks below
PLACED_AT = "placed_at"  # the known address or street that was matched
NOT_PLACED = "not_placed"  # a Failure

# What follows the exactness if the street was found under another spelling than the register's.
PROPOSED = ", proposed spelling"
CONFIRMED = ", confirmed spelling"


class Exactness(StrEnum):
    """How a row came by its point, from the most exact way to the least."""

    COORDINATES = "coordinates"  # its own
    HOUSEHOLD = "household"  # the coordinates of another row of its household
    NUMBER = "number"
    BETWEEN = "between numbers"
    BESIDE = "beside a number"
    STREET = "street"  # somewhere on it


class Failure(StrEnum):
    """Why a row has no point. Each follows the word "row" in the list of what a run left out."""

    NO_ADDRESS = "with no street named"
    UNKNOWN = "on a street that is not known"
    UNCONFIRMED = "on a street whose proposed spelling is not confirmed"
    REFUSED = "on a street that is ruled out in street_names.csv"
    SEVERAL_KINDS = "on a street whose name could mean several"
    FAR_APART = "on one of several distant streets of one name"
    TWO_HOUSES = "at a number that is known at two distant places"
