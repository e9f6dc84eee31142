"""Words that are used with a language model. language.toml explains each entry."""

import re
from dataclasses import dataclass

from .entries import Entry
from .shapes import TEXT

_VOICES = ("devout", "poetic")


@dataclass(frozen=True, eq=False, kw_only=True)
class LanguageWords:
    """The words by which passages are chosen for a prompt, and by which a run's voice is measured."""

    passages_are: str  # introduces the passages in a prompt
    later: re.Pattern[str]  # marks a sentence as about later times, although it names no year
    common: frozenset[str]  # left out when a place or trade is looked up
    saint: re.Pattern[str]  # the words for a saint, which count as one
    endings: str  # the last letters in which the spellings of one word differ
    voice: dict[str, re.Pattern[str]]  # what the report on a run's voice counts as devout, and as poetic


def parse_language_words(file: Entry) -> LanguageWords:
    """Read language.toml."""
    file.check_keys(("grounding", "voice"))
    grounding = file.table("grounding", ("passages_are", "later", "saint", "endings", "common"))
    voice = file.table("voice", _VOICES)
    return LanguageWords(
        passages_are=grounding.converted("passages_are", TEXT, str),
        later=grounding.pattern("later"),
        common=frozenset(grounding.text("common").split()),
        saint=grounding.pattern("saint"),
        endings=grounding.converted("endings", TEXT, str),
        voice={name: voice.pattern(name) for name in _VOICES},
    )
