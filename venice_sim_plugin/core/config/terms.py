"""The few words in which outputs speak of Venice otherwise than of any other city."""

from typing import NamedTuple


class Terms(NamedTuple):
    """What a reader is told that things are called. The run file's own names are the same in every city."""

    district: str  # the column `sestiere`
    districts: str
    private_boat: str  # a household's own
    coin: str  # the smallest, with its article
    register: str
    assumptions: str  # the built-in set


VENETIAN_TERMS = Terms(
    district="sestiere",
    districts="sestieri",
    private_boat="gondola",
    coin="a soldo",
    register="tax register",
    assumptions="the built-in set for Venice",
)
NEUTRAL_TERMS = Terms(
    district="district",
    districts="districts",
    private_boat="private boat",
    coin="a coin",
    register="register",
    assumptions="the built-in neutral set",
)


def terms_of(is_venetian: bool) -> Terms:
    """The terms for a run or for assumptions, by their `is_venetian`."""
    return VENETIAN_TERMS if is_venetian else NEUTRAL_TERMS
