"""The parameters in which the user says which column of the register plays which role."""

import re
from typing import Any

from qgis.core import QgsProcessingAlgorithm, QgsProcessingContext, QgsProcessingParameterField

from ...venice_sim_plugin.core.config.columns import LISTING_MEMBERS, ROLES, role_and_column
from ...venice_sim_plugin.layers.translation import tr
from . import parameters
from .parameters import Parameter

_BASIC_ROLES = ("tenant", "trade")  # the pickers of the other roles are advanced parameters
_PICKED_ROLES = [role for role in ROLES if role not in LISTING_MEMBERS]  # the rest can only be typed
# A separator counts only before the next "role=", so that a column's own name may hold a comma.
_BETWEEN_TYPED_COLUMNS = re.compile(r"[;,\n](?= *\w+ *=)")


def column_parameters() -> list[Parameter]:
    """A picker for each role, and a line in which columns can be typed instead."""
    pickers = [_picker(role) for role in _PICKED_ROLES]
    typed = parameters.text(
        name="COLUMNS",
        label=tr("Columns by name"),
        help=tr(
            "For columns that the pickers do not list, as under a title. Write them as tenant=Who; x=East."
        ),
        optional=True,
        advanced=True,
    )
    return [*pickers, typed]


def read_columns(
    algorithm: QgsProcessingAlgorithm, values: dict[str, Any], context: QgsProcessingContext
) -> dict[str, str]:
    """The columns that the user has chosen, by their role. One that is typed overrules one that is picked.

    A picker that is left at its guess chooses nothing, since the core tries that name first anyway.
    """
    chosen = {}
    for role in _PICKED_ROLES:
        column = algorithm.parameterAsString(values, _picker_name(role), context)
        if column and column != _guess(role):
            chosen[role] = column

    typed = algorithm.parameterAsString(values, "COLUMNS", context)
    for entry in _BETWEEN_TYPED_COLUMNS.split(typed):
        if entry.strip():
            role, column = role_and_column(entry)
            chosen[role] = column
    return chosen


def _picker(role: str) -> Parameter:
    """A list of the register's columns, from which to pick the one for this role."""
    spec = ROLES[role]
    picker = QgsProcessingParameterField(
        _picker_name(role),
        tr(spec.label),
        defaultValue=_guess(role),
        parentLayerParameterName="REGISTER",
        optional=True,
    )
    word_between = tr("or")
    usual_names = f" {word_between} ".join(spec.names)
    return parameters.described(
        picker,
        help=tr("If left empty, the column named {names} is used.").format(names=usual_names),
        advanced=role not in _BASIC_ROLES,
    )


def _picker_name(role: str) -> str:
    return f"{role.upper()}_FIELD"


def _guess(role: str) -> str:
    """The most usual name of the role's column, at which its picker starts."""
    return ROLES[role].names[0]
