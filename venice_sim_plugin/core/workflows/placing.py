"""The part of gathering that puts a register on the map by its addresses, if it needs that."""

from collections.abc import Mapping
from pathlib import Path

import pandas as pd

from ..addresses.cells import address_columns, has_points
from ..addresses.placing import place_addresses
from ..base.errors import InputError
from ..base.text import some
from ..config.addresses import read_address_rules
from ..config.context import RunContext
from ..inputs.reading import as_table
from ..tables.geometry import located


def with_register_placed(
    tables: Mapping[str, pd.DataFrame],
    addresses: str | Path | pd.DataFrame | None,
    fields: Mapping[str, str],
    context: RunContext,
) -> dict[str, pd.DataFrame]:
    """The tables, which `on_map` has seen, with the register placed by its addresses if it needs that.

    It does if it has no coordinates, or if some rows have none and there are `addresses`. Only then are those
    read, and added to the tables.
    """
    tables = dict(tables)
    if not _needs_placing(tables.get("register"), fields, context, has_addresses=addresses is not None):
        if addresses is not None:
            context.feedback.info("The addresses are not used, as no row of a register waits to be placed.")
        return tables

    if addresses is not None:
        tables["addresses"] = as_table(addresses, "addresses", {}, context)
    placement = place_addresses(
        tables["register"],
        tables.get("addresses"),
        network=tables["network"],
        fields=fields,
        settings=context.settings,
        assumptions=context.assumptions,
        feedback=context.feedback.part(0, 0.05),
    )
    if placement.placed.empty:
        raise InputError(
            "No row of the register could be placed by its address. Its streets are: "
            f"{some(list(placement.spellings.spelling)) or 'none'}. The step Place addresses says what is "
            "amiss with each, and proposes spellings. Or give other addresses, or geocode the register first."
        )
    return tables | {"register": placement.register}


def _needs_placing(
    register: pd.DataFrame | None, fields: Mapping[str, str], context: RunContext, *, has_addresses: bool
) -> bool:
    if register is None or register.empty:
        return False
    is_on_map = has_points(register)
    if is_on_map and (not has_addresses or located(register).all()):
        return False
    if has_addresses and not is_on_map:
        return True  # even if no column is known to hold its addresses, so that the user is asked for one
    return bool(address_columns(register, fields, read_address_rules(context.assumptions.texts)))
