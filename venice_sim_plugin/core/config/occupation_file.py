"""The columns of the list of occupations, and how an earlier such file is recognised."""

import csv
import io
from dataclasses import dataclass
from pathlib import Path

from ..base.decoding import read_text
from ..base.delimiters import sniff_delimiter
from ..base.errors import InputError
from ..base.output_kinds import Kind
from ..base.text import some
from .occupations import ANSWER_COLUMNS, EXCEL_ENCODING

COLUMNS = ["occupation", "entries", "read_as", "read_work", "how", "suggestions", *ANSWER_COLUMNS, "notes"]


@dataclass(frozen=True)
class _OccupationsFile(Kind):
    """A list of occupations, filled in or not. Its answers are carried over, so only other columns count."""

    def loss(self, path: Path) -> str:
        """Nothing is lost if the file has a column of answers, and none that the user has added."""
        try:
            text = read_text(path, EXCEL_ENCODING)
            header = next(csv.reader(io.StringIO(text, newline=None), delimiter=sniff_delimiter(text)), [])
        except (InputError, csv.Error):
            return super().loss(path)
        names = [name.strip().lower() for name in header if name.strip()]
        if "occupation" not in names or {"means", "work"}.isdisjoint(names):
            return super().loss(path)
        if added := [name for name in names if name not in COLUMNS]:
            return f"has columns that were added to it ({some(added)}), and they would be lost"
        return ""


OCCUPATIONS_FILE = _OccupationsFile("a list of occupations")
