"""Lists a register's occupations, as a table that the user fills in and gives back as occupations.csv."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from difflib import get_close_matches
from pathlib import Path

import pandas as pd

from ..base.decoding import read_text
from ..base.feedback import SILENT, Feedback
from ..base.files import FOR_EXCEL, write_csv
from ..base.guard import Target, guard, require_suffix
from ..base.text import counted, fold
from ..config.assumptions import Assumptions
from ..config.occupation_file import COLUMNS, OCCUPATIONS_FILE
from ..config.occupations import (
    ANSWER_COLUMNS,
    EXCEL_ENCODING,
    USERS_TABLE,
    Answer,
    Occupations,
    parse_answers,
)
from ..config.phrasing import key_of, words_of
from ..config.trades_and_places import Work
from ..tables.frames import require
from ..tables.whereabouts import assumptions_for

_LEAST_LIKENESS = 0.8  # of a suggested spelling, from 0 to 1
_MOST_SUGGESTIONS = 3
_SHORTEST_HINT = 4  # the letters of a word within a phrase, if it is to suggest an occupation


def list_occupations(
    register: pd.DataFrame,
    *,
    known_too: bool = False,
    assumptions: Assumptions | None = None,
    feedback: Feedback = SILENT,
) -> pd.DataFrame:
    """The register's unknown occupations, commonest first, with suggestions and empty columns to fill in.

    Rows that are filled in already, in the assumptions' occupations.csv, are listed again with their
    answers. See docs/occupations.md.

    - `register` is a table from `read_register`.
    - `known_too` also lists the known occupations, with how each was read.
    - `assumptions` give the known occupations; by default, the built-in ones.
    - `feedback` receives the messages and the progress.

    >>> write_occupations(list_occupations(register), "assumptions/occupations.csv")
    """
    require(register, ["trade"], "register", "Give the table that read_register returns.")
    occupations = assumptions_for(assumptions, register).trades
    answers = _worth_keeping(occupations.answers)
    spellings_by_key = _spellings_by_key(register["trade"])

    rows = []
    for number, (key, spellings) in enumerate(spellings_by_key.items()):
        feedback.progress(number / len(spellings_by_key))
        occupation = min(spellings, key=lambda spelling: (-spellings[spelling], spelling))
        row = _described(occupation, spellings.total(), occupations)
        if known_too or key in answers or row["read_work"] == Work.UNKNOWN:
            rows.append(row)
    for key, answer in answers.items():
        if key not in spellings_by_key:
            rows.append(_described(answer.occupation, 0, occupations))
    rows.sort(key=lambda row: (-int(row["entries"]), fold(str(row["occupation"]))))

    table = _with_answers(pd.DataFrame(rows, columns=COLUMNS, dtype=object).fillna(""), answers.values())
    _report(table, len(spellings_by_key), feedback)
    return table


def write_occupations(table: pd.DataFrame, out: str | Path) -> Path:
    """Save a table from `list_occupations` as a CSV file that a spreadsheet opens with its accents.

    If the file exists, whatever has been filled in there is kept.

    >>> write_occupations(list_occupations(register), "assumptions/occupations.csv")
    """
    path = Path(out)
    require_suffix(path, ".csv", "The list of occupations is a CSV file")
    guard([Target(path, OCCUPATIONS_FILE)])
    if path.exists():
        earlier = _worth_keeping(parse_answers(read_text(path, EXCEL_ENCODING)))
        table = _with_answers(table, earlier.values())
    write_csv(table, path, OCCUPATIONS_FILE, FOR_EXCEL)
    return path


def _spellings_by_key(cells: pd.Series) -> dict[str, Counter[str]]:
    """How many entries have each occupation, by its key and then by its spelling."""
    spellings_by_key: dict[str, Counter[str]] = defaultdict(Counter)
    for cell, count in Counter(cells.fillna("").astype(str).tolist()).items():
        for key, spelling in {key_of(part): part.strip() for part in cell.split(",")}.items():
            if key:
                spellings_by_key[key][spelling] += count
    return spellings_by_key


def _worth_keeping(answers: Iterable[Answer]) -> dict[str, Answer]:
    """The rows in which the user has typed anything, by their occupation's key."""
    return {key_of(answer.occupation): answer for answer in answers if answer.is_filled or answer.notes}


def _described(occupation: str, entries: int, occupations: Occupations) -> dict[str, str | int]:
    """The cells of a row that say how an occupation is read now."""
    row: dict[str, str | int] = {"occupation": occupation, "entries": entries}
    if reading := occupations.read(occupation):
        return row | {
            "read_as": reading.trade.english,
            "read_work": reading.trade.work.value,
            "how": reading.how,
        }
    return row | {"read_work": Work.UNKNOWN.value, "suggestions": _suggestions(occupation, occupations)}


def _suggestions(occupation: str, occupations: Occupations) -> str:
    """The occupations of the nearest spellings, and then those that one of the phrase's words names."""
    near = get_close_matches(fold(occupation), occupations.words, _MOST_SUGGESTIONS, _LEAST_LIKENESS)
    within = [word for word in words_of(occupation) if len(word) >= _SHORTEST_HINT]
    readings = filter(None, map(occupations.read, near + within))
    names = dict.fromkeys(reading.trade.english for reading in readings if reading.trade.work != Work.UNKNOWN)
    return " / ".join(list(names)[:_MOST_SUGGESTIONS])


def _with_answers(table: pd.DataFrame, answers: Iterable[Answer]) -> pd.DataFrame:
    """The table with each answer in its occupation's row, or else in a new row at the end."""
    rows = {key_of(row["occupation"]): row for row in table.to_dict("records")}
    for answer in answers:
        new_row = dict.fromkeys(COLUMNS, "") | {"occupation": answer.occupation}
        rows.setdefault(key_of(answer.occupation), new_row).update(answer.cells, notes=answer.notes)
    return pd.DataFrame(list(rows.values()), columns=COLUMNS)


def _report(table: pd.DataFrame, different: int, feedback: Feedback) -> None:
    unknown = int(((table.read_work == Work.UNKNOWN) & (table.entries > 0)).sum())
    answered = int((table[list(ANSWER_COLUMNS)] != "").any(axis=1).sum())
    if not different:
        feedback.warn("The register gives no occupations. If a column has them, choose it as the trade.")
        return
    message = f"{counted(different, 'different occupation')}: {unknown:,} unknown, {answered:,} answered."
    if unknown:
        message += (
            " For each that matters, fill in the column means, or else work and english. Save the table as "
            f"{USERS_TABLE} in your assumptions folder."
        )
    feedback.info(message)
