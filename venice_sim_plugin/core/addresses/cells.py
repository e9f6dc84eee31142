"""Finds the columns of a register that hold its addresses, and reads each row's."""

from collections import defaultdict
from collections.abc import Container, Mapping
from functools import cache
from typing import NamedTuple

import geopandas as gpd
import pandas as pd

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import counted, some
from ..config.addresses import AddressRules
from ..config.assumptions import Assumptions
from ..config.columns import find_column, match_columns
from ..config.persons import person_words
from ..tables.frames import attribute_names, text, texts
from ..tables.geometry import located
from .households import continued_numbers, numbers_by_heads
from .reading import Address, AddressReader, is_blank

HOW_TO_PLACE = (
    "Give a layer of addresses, a located register or named streets as the addresses (--addresses, a file "
    "named addresses in the data folder, or the step Place addresses), or geocode the register first."
)
_IF_IT_HAS_COORDINATES = "If it does have coordinates, choose them in the pickers, or with --field x=COLUMN."


class AddressColumns(NamedTuple):
    """A table's column for each part of an address, if it has one."""

    street: str | None
    number: str | None
    address: str | None  # the street and the number in one cell

    def __bool__(self) -> bool:
        return bool(self.street or self.address)

    def __str__(self) -> str:
        return ", ".join(f"{column} ({role})" for role, column in self._asdict().items() if column)


def register_columns(register: pd.DataFrame, fields: Mapping[str, str]) -> dict[str, str | None]:
    """The register's column for each role. `fields` are those that the user has chosen."""
    return match_columns(attribute_names(register), fields)


def address_columns(
    register: pd.DataFrame, fields: Mapping[str, str], rules: AddressRules | None = None
) -> AddressColumns:
    """The columns that the user has chosen for a register's addresses, or else those with a usual name."""
    column_of = register_columns(register, fields)
    if rules:  # which know more names, and take a column named address before one named place
        taken = {column for role, column in column_of.items() if role in fields}
        free = [str(column) for column in register.columns if column not in taken]
        for role in AddressColumns._fields:
            if role not in fields:
                column_of[role] = find_column(free, rules.columns[role]) or column_of[role]
    if "address" in fields and column_of["address"] and "street" not in fields:
        column_of["street"] = None
    return AddressColumns(*(column_of[role] for role in AddressColumns._fields))


def has_points(table: pd.DataFrame) -> bool:
    """Whether any row is on the map."""
    return isinstance(table, gpd.GeoDataFrame) and bool(located(table).any())


def refuse_if_only_addresses(register: pd.DataFrame, fields: Mapping[str, str]) -> None:
    """Refuse a register that has addresses and no points, with the advice to place it."""
    if len(register) and not has_points(register) and (columns := address_columns(register, fields)):
        raise InputError(
            f"The register has addresses, under {columns}, but no coordinates. {HOW_TO_PLACE} "
            f"{_IF_IT_HAS_COORDINATES}"
        )


def read_addresses(
    table: pd.DataFrame, columns: AddressColumns, reader: AddressReader, known: Container[str] = ()
) -> list[Address]:
    """Each row's address. `known` has the stems of the known streets."""

    @cache
    def read(street: str, number: str, whole: str) -> Address:
        in_one_cell = reader.address(whole, known=known)
        if is_blank(street):
            return in_one_cell if in_one_cell.numbers else reader.address(whole, number, known)
        apart = reader.address(street, number, known)
        return in_one_cell if not apart.numbers and in_one_cell.street == apart.street else apart

    return list(map(read, *(texts(table, column) for column in columns)))


def without_dittos(
    register: pd.DataFrame, columns: AddressColumns, dittos: Container[str], feedback: Feedback
) -> pd.DataFrame:
    """The columns of addresses alone, with the cell above in place of each ditto mark."""
    cells = pd.DataFrame({column: text(register, column) for column in columns if column})
    is_ditto = cells.apply(lambda column: column.map(lambda cell: cell in dittos)).astype(bool)
    if is_ditto.any(axis=None):
        rows = counted(int(is_ditto.any(axis=1).sum()), "row")
        feedback.warn(f"In placing {rows}, a ditto mark was taken for the address of the row above.")
    return cells.mask(is_ditto).ffill()


def warn_of_unread_numbers(number_cells: list[str], reader: AddressReader, feedback: Feedback) -> None:
    """Name the cells that hold something other than a house number."""
    unread = {
        cell for cell in set(number_cells) if not is_blank(cell.strip("0")) and not reader.numbers(cell)
    }
    if unread:
        feedback.warn(f"These house numbers cannot be read, and count as unknown: {some(sorted(unread))}.")


def household_keys(
    register: pd.DataFrame, column_of: Mapping[str, str | None], assumptions: Assumptions
) -> list[str]:
    """For each row, a text that it shares with the others of its household. It is empty if it has none."""

    def cells_of(role: str) -> pd.Series:
        cells = text(register, column_of[role])
        cells = cells.mask(cells.isin(assumptions.wording.dittos)).ffill().fillna("")
        return cells.mask(cells.map(is_blank).astype(bool), "")

    numbers = cells_of("household")
    words = person_words(assumptions.texts)
    if words and column_of["household"]:
        numbers = continued_numbers(numbers, cells_of("relation"), words)
    elif words:
        positions = pd.Series(map(str, range(len(register))), register.index, dtype=object)
        numbers = numbers_by_heads(positions, cells_of("relation"), words)
    years = cells_of("year")
    if column_of["relation"]:
        years = years.mask(years == "").groupby((numbers != numbers.shift()).cumsum()).ffill().fillna("")
    return [f"{year}/{number}" if number else "" for year, number in zip(years, numbers, strict=True)]


def completed_from_above(addresses: list[Address], households: list[str]) -> list[Address]:
    """The addresses, where a row that has none takes that of the row above, if it is of its household."""
    completed = list(addresses)
    for row in range(1, len(completed)):
        is_lacking = completed[row].street is None and not completed[row].numbers
        if is_lacking and households[row] and households[row] == households[row - 1]:
            completed[row] = completed[row - 1]
    return completed


def completed_by_household(addresses: list[Address], households: list[str]) -> list[Address]:
    """The addresses, with what a row lacks taken from its household, if that has only one such address."""
    stated: dict[str, set[Address]] = defaultdict(set)
    # Of two ways to write one address, a set keeps the first, which must not go by the order of the rows.
    pairs = zip(addresses, households, strict=True)
    for address, household in sorted(pairs, key=lambda pair: _street_as_written(pair[0])):
        if household and address.street:
            stated[household].add(address._replace(numbers=address.numbers[:1]))

    @cache
    def completed(address: Address, household: str) -> Address | None:
        fitting = [other for other in stated[household] if address.street in (None, other.street)]
        numbered = [other for other in fitting if other.numbers] or fitting
        is_plain = len(numbered) == 1 and len({other.street for other in fitting}) == 1
        return numbered[0] if is_plain else None

    return [
        address if address.numbers else completed(address, household) or address
        for address, household in zip(addresses, households, strict=True)
    ]


def _street_as_written(address: Address) -> str:
    return address.street.written if address.street else ""
