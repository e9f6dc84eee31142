"""The roles that a register's columns play, and the names that they usually go by."""

import re
from collections.abc import Iterable, Mapping
from typing import NamedTuple

from ..base.about import known_names
from ..base.errors import InputError


class Role(NamedTuple):
    label: str
    names: tuple[str, ...]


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
    "sestiere": "Sestiere or district",
    "rent": "Rent",
    "address": "Address",
    "x": "X or longitude, in a table with no geometry",
    "y": "Y or latitude, in a table with no geometry",
    "wkt": "WKT, in a table with no geometry",
}
ROLES = {role: Role(label, tuple(known_names("columns")[role])) for role, label in _LABELS.items()}
LOCATING = ("x", "y", "wkt")


def plain_name(column: object) -> str:
    """'Agent ID' is agent_id."""
    return re.sub(r"[\s_-]+", "_", str(column).strip().lower())


def find_column(columns: Iterable[str], names: Iterable[str]) -> str | None:
    """The column that bears the first of these names to occur, whatever its case, spaces and underscores."""
    by_name = {plain_name(column).replace("_", ""): column for column in columns}
    return next(filter(None, (by_name.get(plain_name(name).replace("_", "")) for name in names)), None)


def role_and_column(text: str) -> tuple[str, str]:
    role, _, column = text.partition("=")
    if not (column := column.strip(" ;\n")):
        raise InputError(f"'{text}' names no column. Write it as ROLE=COLUMN, for example tenant=name.")
    return role.strip().lower(), column


def match_columns(columns: list[str], chosen: Mapping[str, str]) -> dict[str, str | None]:
    """Each role's column: the one chosen, else a free one with a usual name, else None."""
    found = {}
    for role, column in chosen.items():
        if role not in ROLES:
            raise InputError(f"'{role}' is not a role that a column can play. Use one of {', '.join(ROLES)}.")
        found[role] = find_column(columns, [column])
        if not found[role] and role not in LOCATING:
            raise InputError(
                f"The register has no column '{column}' for the {role}. Choose one of {', '.join(columns)}."
            )
    free = [column for column in columns if column not in found.values()]
    return {role: found.get(role) or find_column(free, spec.names) for role, spec in ROLES.items()}
