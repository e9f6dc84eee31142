"""Tells the user how many of a register's occupations are known."""

from collections import Counter

import pandas as pd

from ..base.feedback import Feedback
from ..base.text import some, tokens
from ..config.assumptions import Assumptions
from .trades import Vocabulary

_WARN_BELOW = 0.9  # the share of known entries under which the unknown ones are worth a warning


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
