"""Decides which tenant entries bear the same name, and which name nobody."""

import re

from ..base.text import fold
from ..config.wording import Wording

_WORD = re.compile(r"[^\W\d_]+")


def name_key(tenant: str, wording: Wording, trades: frozenset[str]) -> str:
    """The name without accents, titles or a trailing trade; empty if the entry is not a person."""
    entry = wording.preambles.sub("", fold(tenant))
    words = _WORD.findall(entry)
    while words and words[0] in wording.titles:
        del words[0]
    if wording.not_a_person.search(entry) or (
        (name := " ".join(words)) != entry and wording.not_a_person.search(name)
    ):
        return ""
    return " ".join(_without_trade(words, wording, trades))


def usual_spelling(key: str, wording: Wording) -> str:
    """What the variants of a name share, as Zuanne Rosi and Giovanni Rossi do."""
    return " ".join(map(wording.usual_form, key.split()))


def without_preamble(tenant: str, wording: Wording) -> str:
    """The entry from the name on, in its own spelling."""
    return " ".join(tenant.split()[-len(wording.preambles.sub("", fold(tenant)).split()) :])


def _without_trade(words: list[str], wording: Wording, trades: frozenset[str]) -> list[str]:
    """Many surnames are trades, so the last word goes only if a surname is left."""
    while words and words[-1] in trades:
        rest = words[:-1]
        while rest and rest[-1] in wording.trade_links:
            del rest[-1]
        if all(word in wording.second_names for word in rest[1:]):
            break
        words = rest
    return words
