"""Corrections: what a historian knows better than the register or the rules. It needs no package."""

from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple


class What(StrEnum):
    """What a correction says, as its table words it."""

    SAME = "same"  # the value is the id of another row, which is the same person's
    DIFFERENT = "different"  # the value is the id of another row, which is a namesake's
    TRADE = "trade"
    NOT_A_PERSON = "not a person"
    HOME = "home"  # the value is a longitude and latitude, or the id of a row
    ROUTINE = "routine"


VERDICTS = (What.SAME, What.DIFFERENT)
# The `trade_basis` or `home_basis` of someone whose trade or home the user has set.
CORRECTED = "corrected"
# In the column `corrected`, which lists what was corrected of a person, this stands for any verdict.
IDENTITY = "identity"


class Correction(NamedTuple):
    """One line of the table of corrections. Its fields are that table's columns."""

    row_id: str  # of the register's row; or an agent's id, for someone who has no row to themselves
    what: str
    value: str = ""
    note: str = ""
    name: str = ""  # of the person, only for the reader

    @property
    def row_ids(self) -> tuple[str, ...]:
        """The rows that it is about: two for a verdict, and otherwise one."""
        return (self.row_id, self.value) if self.what in VERDICTS else (self.row_id,)

    @property
    def subject(self) -> tuple[str, ...]:
        """The matter that it settles. Two corrections with one subject cannot both hold."""
        if self.what in VERDICTS:
            return (IDENTITY, *sorted(self.row_ids))
        return (self.what, self.row_id)


def with_corrections(earlier: Iterable[Correction], later: Iterable[Correction]) -> list[Correction]:
    """Both in one list, in which a later correction takes the place of an earlier one on its subject."""
    by_subject = {correction.subject: correction for correction in earlier}
    for correction in later:
        by_subject.pop(correction.subject, None)
        by_subject[correction.subject] = correction
    return list(by_subject.values())
