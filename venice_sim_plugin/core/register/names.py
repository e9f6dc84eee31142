"""Decides which tenant entries bear the same name, and which name nobody."""

import re
from functools import lru_cache

from ..base.text import fold
from ..config.wording import Wording

_WORD = re.compile(r"[^\W\d_]+")  # letters only
_MOST_WORDS = 6  # in a name, with its titles
_NAMES_KEPT = 2**18  # since each step that reads the register asks for every name


@lru_cache(_NAMES_KEPT)
def name_key(tenant: str, wording: Wording, trade_words: frozenset[str]) -> str:
    """The name without accents, titles or a trailing trade; empty if the entry is not a person.

    "Domino Zuanne Rossi pistor" gives "zuanne rossi". A title that tells a woman from her husband is
    kept: "Blanc (veuve)" and "Vve Blanc" both give "widow blanc".
    """
    entry = wording.preambles.sub("", fold(tenant))
    words = _after_titles(entry, wording)
    name = " ".join(words)

    if wording.not_a_person.search(entry):
        return ""
    if name != entry and wording.not_a_person.search(name):  # a title or punctuation may have hidden it
        return ""
    words = [word for word in _without_trade(words, wording, trade_words) if word not in wording.kept_titles]
    return " ".join([*_kept_title(entry, wording), *words]) if words else ""


@lru_cache(_NAMES_KEPT)
def usual_spelling(key: str, wording: Wording) -> str:
    """The form that the variants of a name share, as Zuanne Rosi and Giovanni Rossi do."""
    return " ".join(wording.usual_form(word) for word in key.split())


def without_preamble(tenant: str, wording: Wording) -> str:
    """The entry from the name on, in its own spelling: "disse esser affittata a Zuanne" gives "Zuanne"."""
    # The pattern fits only folded text. So count the words that it leaves, and take those from the entry.
    words_left = len(wording.preambles.sub("", fold(tenant)).split())
    return " ".join(tenant.split()[-words_left:])


def trade_after_name(tenant: str, wording: Wording, trade_words: frozenset[str]) -> str:
    """The first trade that `name_key` drops from the end of a name, such as "pistor"; empty if none."""
    words = _after_titles(wording.preambles.sub("", fold(tenant)), wording)
    dropped = words[len(_without_trade(words, wording, trade_words)) :]
    return next((word for word in dropped if word in trade_words), "")


def short_name(entry: str) -> str:
    """An entry cut to the length of a name, since some run on into a remark."""
    words = entry.split(",")[0].split()
    return " ".join(words if len(words) <= _MOST_WORDS else [*words[:_MOST_WORDS], "…"])


def _after_titles(entry: str, wording: Wording) -> list[str]:
    words = _WORD.findall(entry)
    while words and words[0] in wording.titles:
        del words[0]
    return words


def _kept_title(entry: str, wording: Wording) -> list[str]:
    """The usual form of the entry's kept title, if it has any; of several, the one that is listed first."""
    words = _WORD.findall(entry) if wording.kept_titles else []
    return [usual for form, usual in wording.kept_titles.items() if form in words][:1]


def _without_trade(words: list[str], wording: Wording, trade_words: frozenset[str]) -> list[str]:
    """Drop the trades that end a name. Many surnames are trades, so one goes only if a surname is left."""
    while wording.trades_end_names and words and words[-1] in trade_words:
        shorter = words[:-1]
        while shorter and shorter[-1] in wording.trade_links:  # such as the "da" of "da chiodi"
            del shorter[-1]
        has_surname = any(word not in wording.second_names for word in shorter[1:])
        if not has_surname:
            break
        words = shorter
    return words
