"""Applies corrections to people, and notes in their column `corrected` which facts are the user's."""

import math
import re
import zlib
from collections.abc import Iterator, Sequence
from functools import cache

import geopandas as gpd
import pandas as pd
import shapely

from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import join_ids, split_ids
from ..config.context import RunContext
from ..config.corrections import CORRECTED, IDENTITY, VERDICTS, Correction, What
from ..config.roles import MERCHANT
from ..config.trades_and_places import Work
from ..register.corrections import keeps_no_shop, trade_word
from ..register.further_rows import STRAY_KM
from ..register.homes import SAME_SPOT_M, commutes_m
from ..register.livelihoods import ATTESTED, occupation_columns
from ..register.trades import Vocabulary
from ..tables.coordinates import WGS84
from ..tables.frames import text, texts
from ..tables.geometry import located
from ..tables.people import are_invented

# Personas have a checksum of the routine that they were given in this column, which shows up an edit.
ROUTINE_CHECK = "routine_check"
_NUMBER = re.compile(r"-?\d+(?:[.,]\d+)?")


def with_corrected_facts(
    people: gpd.GeoDataFrame,
    corrections: Sequence[Correction],
    register: gpd.GeoDataFrame | None,
    context: RunContext,
) -> gpd.GeoDataFrame:
    """The people with their corrected trades and homes, and without those who are no person."""
    people = people.copy()
    for correction, is_meant in _with_whom(corrections, What.TRADE, people, context.feedback):
        vocabulary = Vocabulary(context.assumptions.trades)
        word = trade_word(correction, context.assumptions)
        trade = vocabulary.lookup(word)
        cells = {"role": MERCHANT, "trade": trade.english, "category": trade.category}
        if keeps_no_shop(word, vocabulary):
            cells = occupation_columns(trade, context.assumptions)
        elif "work" in people:
            cells["work"] = str(Work.SHOP)
        _correct(people, is_meant, What.TRADE, cells | {"trade_basis": CORRECTED, "role_basis": ATTESTED})
    for correction, is_meant in _with_whom(corrections, What.HOME, people, context.feedback):
        if (text(people, "home_row")[is_meant] == correction.value).all() and register is None:
            continue  # an earlier step, which had the register, has put them there
        _move_home(people, _with_dependants(people, is_meant), correction, register, context)

    is_nobody = pd.Series(False, people.index)
    for correction in corrections:
        if correction.what in VERDICTS:
            for row_id in correction.row_ids:
                _correct(people, _whom(people, row_id), IDENTITY, {})
        elif correction.what == What.NOT_A_PERSON:
            is_nobody |= _with_dependants(people, _whom(people, correction.row_id))
    return people[~is_nobody].reset_index(drop=True)


def with_corrected_routines(
    people: gpd.GeoDataFrame, corrections: Sequence[Correction], feedback: Feedback
) -> gpd.GeoDataFrame:
    """The people with their corrected routines. Of two for one person, the later holds."""
    people = people.copy()
    for correction, is_meant in _with_whom(corrections, What.ROUTINE, people, feedback):
        _correct(people, is_meant, What.ROUTINE, {"routine": correction.value})
    return people


def corrected_personas(
    people: gpd.GeoDataFrame,
    corrections: Sequence[Correction],
    register: gpd.GeoDataFrame | None,
    context: RunContext,
) -> gpd.GeoDataFrame:
    """People who are given ready-made, with all the corrections that can still be applied to them."""
    for correction in corrections:
        if correction.what in VERDICTS and not _is_honoured(people, correction):
            raise InputError(
                f"You ruled {correction.row_id} and {correction.value} {correction.what}, but these people "
                "were made without that. Resolve the merchants again, or undo the correction."
            )
    people = with_corrected_facts(people, corrections, register, context)
    return with_corrected_routines(people, corrections, context.feedback)


def with_routine_checks(personas: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The personas with the checksum of each routine as it now stands."""
    return personas.assign(**{ROUTINE_CHECK: text(personas, "routine").map(cache(_checksum))})


def with_edited_routines_marked(people: gpd.GeoDataFrame) -> gpd.GeoDataFrame:
    """The people, where a routine that the user has typed into their layer counts as corrected.

    That is one which differs from the routine made for them, or one of a person who has no personality yet.
    """
    routines = text(people, "routine")
    checks = text(people, ROUTINE_CHECK)
    has_changed = (checks != "") & (checks != routines.map(cache(_checksum)))
    came_first = (checks == "") & (text(people, "personality") == "")
    people = people.drop(columns=ROUTINE_CHECK, errors="ignore")
    if "corrected" in people:  # a routine that was cleared is made afresh
        was_cleared = routines == ""
        people.loc[was_cleared, "corrected"] = text(people, "corrected")[was_cleared].map(_but_for_routine)
    _correct(people, (routines != "") & (has_changed | came_first), What.ROUTINE, {})
    return people


def _checksum(routine: str) -> str:
    """It starts with a letter, or a spreadsheet might take it for a number."""
    return f"r{zlib.crc32(routine.encode()):08x}"


def _but_for_routine(marks: str) -> str:
    return join_ids(mark for mark in split_ids(marks) if mark != What.ROUTINE)


def _whom(people: pd.DataFrame, row_id: str) -> pd.Series:
    """Who has this agent id, or else who of the register's people has this row. Partners share theirs."""
    if (has_id := people.agent_id == row_id).any():
        return has_id
    has_row = [row_id in cell and row_id in split_ids(cell) for cell in texts(people, "source_rows")]
    return pd.Series(has_row, people.index) & ~_has_no_row(people)


def _has_no_row(people: pd.DataFrame) -> pd.Series:
    """Who is invented, or is only listed in the row of their household's head."""
    return are_invented(people) | (text(people, "listed_as") != "")


def _with_whom(
    corrections: Sequence[Correction], what: What, people: pd.DataFrame, feedback: Feedback
) -> Iterator[tuple[Correction, pd.Series]]:
    """Each correction of one kind, with the people whom it is about. One that is nobody's is reported."""
    for correction in corrections:
        if correction.what != what:
            continue
        is_meant = _whom(people, correction.row_id)
        if is_meant.any():
            yield correction, is_meant
        else:
            feedback.warn(
                f"The corrected {what} of {correction.row_id} has no effect: nobody of this population has "
                "that row."
            )


def _with_dependants(people: pd.DataFrame, is_meant: pd.Series) -> pd.Series:
    """Those people, and the members with no row of any household that one of them heads."""
    return is_meant | (_has_no_row(people) & text(people, "household_id").isin(people.agent_id[is_meant]))


def _is_honoured(people: pd.DataFrame, verdict: Correction) -> bool:
    """Whether the people are as a verdict says. One on rows that are nobody's does not concern them."""
    first, second = (_whom(people, row_id) for row_id in verdict.row_ids)
    if not (first | second).any():
        return True
    return bool((first & second).any()) == (verdict.what == What.SAME)


def _correct(people: pd.DataFrame, is_meant: pd.Series, what: str, cells: dict[str, str]) -> None:
    """Write these cells for some people, and note what was corrected of them."""
    if not is_meant.any():
        return
    for column, value in cells.items():
        people[column] = text(people, column).where(~is_meant, value)
    marks = text(people, "corrected")
    marks[is_meant] = [join_ids(dict.fromkeys([*split_ids(cell), what])) for cell in marks[is_meant]]
    people["corrected"] = marks


def _move_home(
    people: gpd.GeoDataFrame,
    is_meant: pd.Series,
    correction: Correction,
    register: gpd.GeoDataFrame | None,
    context: RunContext,
) -> None:
    """Put some people at their corrected home, in the parish of the nearest row or neighbour."""
    rows = people[:0] if register is None else register[located(register)].to_crs(people.crs)
    named_rows = rows[text(rows, "id") == correction.value]
    if len(named_rows):
        point = named_rows.geometry.iloc[0]
        neighbours = named_rows
    else:
        point = _typed_point(correction, people)
        neighbours = people if register is None else rows
    nearest = neighbours.loc[[neighbours.distance(point).idxmin()]]
    (parish,) = texts(nearest, "parish")

    workplaces = gpd.GeoSeries.from_wkt(
        [cell for cell in texts(people[is_meant], "shops") if cell], crs=WGS84
    )
    commutes = (workplaces.to_crs(people.crs).distance(point) >= SAME_SPOT_M).any()
    cells = {
        "home_basis": CORRECTED,
        "parish": parish,
        "sestiere": texts(nearest, "sestiere")[0],
        "community": context.assumptions.wording.community(parish),
        "lives_at_shop": "no" if commutes else "yes",
    }
    for column, of_row in {"home_row": "id", "street": "address", "landlord": "owner"}.items():
        if column in people:
            cells[column] = next(iter(texts(named_rows, of_row)), "")
    _correct(people, is_meant, What.HOME, cells)
    people.loc[is_meant, "geometry"] = point
    if "commute_m" in people:
        people["commute_m"] = commutes_m(people)


def _typed_point(correction: Correction, people: gpd.GeoDataFrame) -> shapely.Point:
    """The point in the city that a home's two numbers give: degrees in either order, or else metres."""
    numbers = [float(number.replace(",", ".")) for number in _NUMBER.findall(correction.value)]
    if len(numbers) == 2:
        in_degrees = gpd.GeoSeries(shapely.points([numbers, numbers[::-1]]), crs=WGS84).to_crs(people.crs)
        for point in [*in_degrees, shapely.Point(numbers)]:
            if math.isfinite(point.x) and people.distance(point).median() < STRAY_KM * 1000:
                return point
    raise InputError(
        f"The corrected home of {correction.row_id} is '{correction.value}', which is no place in the city. "
        "Write a longitude and latitude, such as 12.3359 45.4380, or the id of a row of the register."
    )
