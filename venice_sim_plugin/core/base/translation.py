"""Translates text as it is shown, sentence by sentence, by the file for the language in i18n/.

A sentence with names or numbers in it is listed with {0}, {1} and so on in their place. So the rest of the
code writes plain English, and what is kept in files is the same in every language.
"""

import json
import re
from contextlib import suppress
from pathlib import Path

from .about import ROOT

FOLDER = ROOT / "i18n"
BETWEEN_SENTENCES = re.compile(r"((?<=[.?!]) +(?![a-z])|\n+)")
FIELD = re.compile(r"\{(\d+)\}")
_fixed: dict[str, str] = {}
_patterns: list[tuple[re.Pattern[str], str]] = []


def use_language(locale: str, folder: Path = FOLDER) -> None:
    """Such as it_IT, for which it.json also serves. With no file that can be read, text stays English."""
    _fixed.clear()
    _patterns.clear()
    full = re.split(r"[.@]", locale)[0]
    for name in (full.partition("_")[0], full):
        with suppress(OSError, ValueError, AttributeError):
            entries = json.loads((folder / f"{name}.json").read_bytes()).items()
            _fixed.update((english, own) for english, own in entries if own and isinstance(own, str))
    for english in sorted(filter(FIELD.search, _fixed), key=lambda each: -len(FIELD.sub("", each))):
        _patterns.append(
            (re.compile("(.*?)".join(map(re.escape, FIELD.split(english)[::2]))), _fixed[english])
        )


def tr(text: str) -> str:
    return "".join(map(_sentence, BETWEEN_SENTENCES.split(text))) if _fixed else text


def _sentence(english: str) -> str:
    if english in _fixed:
        return _fixed[english]
    for pattern, own in _patterns:
        if match := pattern.fullmatch(english):
            values = dict(enumerate(match.groups()))
            return FIELD.sub(lambda field: values.get(int(field[1]), ""), own)  # noqa: B023
    return english
