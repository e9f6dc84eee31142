"""The roles that a register's columns play, and the names that they usually go by."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..base.about import known_names
from ..base.errors import InputError
from ..base.text import fold


class ColumnRole(NamedTuple):
    """What a column of the register is used for."""

    label: str  # as dialogs show it
    names: tuple[str, ...]  # that such a column usually has, the likeliest first


_LABELS = {
    "id": "Row id",
    "tenant": "Tenant's name",
    "given_name": "Tenant's given name, if it has a column of its own",
    "surname": "Tenant's surname, if it has a column of its own",
    "owner": "Owner's name",
    "function": "Function, in the register's words",
    "trade": "Trade",
    "class": "Class of property",
    "uses": "Uses, comma-separated",
    "parish": "Parish",
    "sestiere": "District",
    "rent": "Rent",
    "address": "Address",
    "street": "Street, if it has a column of its own",
    "number": "House number",
    "year": "Year of the entry",
    "household": "Household's number",
    "relation": "Relation to the head of the household",
    "sex": "Sex",
    "age": "Age",
    "birth_year": "Year or date of birth",
    "spouse": "Spouse's name, where a row is a household",
    "spouse_birth_year": "Spouse's year of birth",
    "children": "Children's names, as a list",
    "children_birth_years": "Children's years of birth, as a list",
    "lodgers": "Lodgers' names, as a list",
    "lodger_surnames": "Lodgers' surnames, if they have a list of their own",
    "lodger_birth_years": "Lodgers' years of birth, as a list",
    "lodger_occupations": "Lodgers' occupations, as a list",
    "home_x": "X or longitude of the home, where the row is the workplace",
    "home_y": "Y or latitude of the home, where the row is the workplace",
    "x": "X or longitude, in a table with no geometry",
    "y": "Y or latitude, in a table with no geometry",
    "wkt": "WKT, in a table with no geometry",
}
ROLES = {role: ColumnRole(label, tuple(known_names("columns")[role])) for role, label in _LABELS.items()}
LOCATING = ("x", "y", "wkt")  # the roles that put a row on the map
_OTHER_NAMES_OF_ROLES = {"district": "sestiere"}
# The roles that list the other members of a household, in a census with one row for each household.
LISTING_MEMBERS = (
    "spouse",
    "spouse_birth_year",
    "children",
    "children_birth_years",
    "lodgers",
    "lodger_surnames",
    "lodger_birth_years",
    "lodger_occupations",
)


def plain_name(column: object) -> str:
    """A column's name in lower case with underscores, so that 'Agent ID' is agent_id."""
    return re.sub(r"[\s_-]+", "_", str(column).strip().lower())


def find_column(columns: Iterable[str], names: Iterable[str]) -> str | None:
    """The column that bears the first of these names to occur, whatever its case, accents and spaces."""
    column_by_name = {_bare_name(column): column for column in columns}
    for name in names:
        if column := column_by_name.get(_bare_name(name)):
            return column
    return None


def _bare_name(column: str) -> str:
    """A column's name in lower case, with no accents and nothing between its words."""
    return fold(plain_name(column)).replace("_", "")


def means_no_column(choice: str) -> bool:
    """Whether a user's choice of a column says that the role has none."""
    return fold(choice) in ("", "none")


def role_and_column(text: str) -> tuple[str, str]:
    """Split a choice such as "tenant=name" into the role and the column."""
    role, _, column = text.partition("=")
    column = column.strip(" ;\n")
    if not column:
        raise InputError(f"'{text}' names no column. Write it as ROLE=COLUMN, for example tenant=name.")
    role = role.strip().lower()
    return _OTHER_NAMES_OF_ROLES.get(role, role), column


def match_columns(columns: list[str], chosen: Mapping[str, str]) -> dict[str, str | None]:
    """Each role's column: the one chosen, else a free one with a usual name, else None.

    A role for which "" or "none" is chosen has no column, unless one is called none.
    """
    matched = {}
    for role, column in chosen.items():
        if role not in ROLES:
            raise InputError(f"'{role}' is not a role that a column can play. Use one of {', '.join(ROLES)}.")
        matched[role] = find_column(columns, [column])
        if not matched[role] and role not in LOCATING and not means_no_column(column):
            raise InputError(
                f"The register has no column '{column}' for the {role}. Choose one of {', '.join(columns)}."
            )
    free = [column for column in columns if column not in matched.values()]
    return {
        role: matched[role] if role in matched else find_column(free, ROLES[role].names) for role in ROLES
    }
