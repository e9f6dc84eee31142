"""Tells apart the people whom one entry names together, as "Pietro e Zuanne Gritti" does."""

import re

from ..base.text import fold
from ..config.wording import Wording

_MOST_WORDS = 5  # in one person's name; a longer part is a remark


def partners_named(entry: str, wording: Wording, trade_words: frozenset[str]) -> list[str]:
    """The full name of each person in a tenant's entry; just the entry, if it names one or is unclear.

    A given name that stands alone takes the surname of the next person who has one.
    """
    parts = re.split(wording.partners.pattern, entry, flags=re.IGNORECASE)
    if len(parts) == 1:
        return [entry]
    names = [
        re.sub(wording.brothers.pattern, " ", part, flags=re.IGNORECASE).split()
        for part in parts
        if part.strip()
    ]
    if any(wording.not_partners.search(fold(part)) for part in parts):
        return [entry]
    if not all(_is_a_name(words, wording, trade_words) for words in names):
        return [entry]

    full_names = []
    surname: list[str] = []
    for words in reversed(names):
        given_count = _count_titles_and_given_names(words, wording)
        surname = words[given_count:] or surname
        if not surname:
            return [entry]
        full_names.append(" ".join(words[:given_count] + surname))
    return full_names[::-1]


def partner_id(agent_id: str, number: int) -> str:
    """The id of an entry's second or later person. The first, whose `number` is 1, has the `agent_id`."""
    return agent_id if number == 1 else f"{agent_id}&{number}"


def given_name(name: str, wording: Wording) -> str:
    """The first word of a name that is no title; empty if there is none."""
    return next((word for word in name.split() if fold(word) not in wording.titles), "").strip('",')


def _is_a_name(words: list[str], wording: Wording, trade_words: frozenset[str]) -> bool:
    """Whether a part of an entry can be someone's name, and is not, say, a second trade."""
    first_word = fold(given_name(" ".join(words), wording))
    return bool(first_word) and len(words) <= _MOST_WORDS and first_word not in trade_words


def _count_titles_and_given_names(words: list[str], wording: Wording) -> int:
    """How many words stand before the surname: titles, one given name, and any second ones."""
    folded = [fold(word) for word in words]
    count = next(position for position, word in enumerate(folded) if word not in wording.titles) + 1
    while count < len(words) and folded[count] in wording.second_names:
        count += 1
    return count
