"""Sentences with gaps, such as "I met {other} at {place}", of which memories and talk are made."""

import re
from functools import lru_cache

_GAP = re.compile(r"\{([^{}]+)\}")
_SENTENCES_KEPT = 4096


def gaps_in(text: str) -> list[str]:
    """The names of a sentence's gaps, in their order."""
    return _GAP.findall(text)


def filled(text: str, words: dict[str, str]) -> str:
    """The text with each {gap} replaced by its word. Braces that name none of the words stay as they are."""
    pieces = list(_pieces_of(text))
    for position in range(1, len(pieces), 2):
        gap = pieces[position]
        pieces[position] = words.get(gap, f"{{{gap}}}")
    return "".join(pieces)


@lru_cache(_SENTENCES_KEPT)
def _pieces_of(text: str) -> tuple[str, ...]:
    """A sentence's plain words and the names of its gaps, in turn."""
    return tuple(_GAP.split(text))
