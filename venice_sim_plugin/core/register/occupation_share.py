"""Tells the user how many of a register's occupations are known, or that none were found."""

from collections import Counter

import pandas as pd

from ..base.feedback import Feedback
from ..base.text import some, tokens
from ..config.assumptions import Assumptions
from ..tables.frames import text
from .occupation_cells import tidy_occupations
from .trades import Vocabulary

_WARN_BELOW = 0.9  # the share of known entries under which the unknown ones are worth a warning
_OCCUPATION_LIKE_SHARE = 0.4  # a column may hold occupations if this share of its filled cells name one
_MOST_CELLS_TRIED = 200  # of each such column


def report_known_share(cells: pd.Series, assumptions: Assumptions, feedback: Feedback) -> None:
    """Say what share of the entries with an occupation have a known one, and how to add the others."""
    vocabulary = Vocabulary(assumptions.trades)
    entries = Counter(filter(None, map(tokens, cells.tolist())))
    if not entries:
        return
    known = sum(count for words, count in entries.items() if any(map(vocabulary.knows, words)))
    unknown_words: Counter[str] = Counter()
    for words, count in entries.items():
        unknown_words.update({word.lower(): count for word in words if not vocabulary.knows(word)})

    total = entries.total()
    message = f"The occupation is known in {known:,} of {total:,} entries with one ({100 * known // total}%)."
    if unknown_words:
        commonest = sorted(unknown_words, key=lambda word: (-unknown_words[word], word))
        fate = "a shop only where the register says so" if vocabulary.tells_work else "a shopkeeper's hours"
        message += (
            f" Unknown ones keep their own name, and {fate}: {some(commonest)}. The step List occupations "
            "(venice-sim occupations) gives them as a table to fill in."
        )
    tell = feedback.warn if known < _WARN_BELOW * total else feedback.info
    tell(message)


def warn_of_unread_occupations(
    table: pd.DataFrame, free_columns: list[str], assumptions: Assumptions, feedback: Feedback
) -> None:
    """Name those of the columns with no role whose cells read as occupations, the fullest first."""
    vocabulary = Vocabulary(assumptions.trades)
    known_cells: Counter[str] = Counter()
    for column in free_columns:
        cells = text(table, column)
        filled = cells[[any(map(str.isalnum, cell)) for cell in cells.tolist()]]
        if filled.empty:
            continue
        tried = tidy_occupations(filled.iloc[:: 1 + len(filled) // _MOST_CELLS_TRIED], assumptions)
        # A bare number may be the code of an occupation, but is more likely anything else.
        is_known = [
            any(vocabulary.knows(word) and not word.isdecimal() for word in tokens(cell)) for cell in tried
        ]
        share = sum(is_known) / len(tried)
        if share >= _OCCUPATION_LIKE_SHARE:
            known_cells[column] = round(share * len(filled))
    if known_cells:
        names = [f"'{column}'" for column, _count in known_cells.most_common()]
        feedback.warn(
            f"No column was recognised as the occupation, but occupations seem to be in {some(names)}. "
            "Choose one in the field picker, type it under Columns by name, or use --field trade=COLUMN."
        )
