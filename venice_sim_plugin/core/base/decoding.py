"""Turns the bytes of a user's file into text."""

import codecs
import re
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from .dependencies import require_package
from .errors import InputError
from .feedback import SILENT, Feedback

UNREADABLE_LETTER = "\N{REPLACEMENT CHARACTER}"  # what a program puts for a letter that it cannot decode

_UNICODE = ["utf_8", "utf_16", "utf_32"]
# With no byte order mark. Nearly any bytes can be read as these, but only these start with a zero.
_WIDE = ["utf_32", "utf_16_le", "utf_16_be", "utf_32_le", "utf_32_be"]
_WORDS_SHOWN = 5  # since many letters are the same in several encodings
_ANY_TEXT = 10  # no mixture of letters is too unlikely: a register is not prose
_ACCENTED_WORD = re.compile(r"\b[a-zA-Z]*[^\0-\x7f]\w*|[^\0-\x7f]")  # or any other sign that ASCII lacks


class Decoded(NamedTuple):
    """A file's text, and the encoding in which it was found to be."""

    text: str
    encoding: str


def decode(content: bytes, name: str, encoding: str = "", feedback: Feedback = SILENT) -> Decoded:
    """Read bytes as Unicode in any of its forms, or else in `encoding`. Messages call the file `name`."""
    require_package("charset_normalizer")
    from charset_normalizer import from_bytes

    codec = _codec(encoding)
    starts_with_zero = 0 in content[:2]
    allowed = _WIDE if starts_with_zero else [*_UNICODE, codec or "utf_8"]
    readings = from_bytes(content, cp_isolation=allowed, threshold=_ANY_TEXT)
    # No other encoding is valid UTF-8 by chance, however unlikely the library finds the names in it.
    best = next((reading for reading in readings if reading.encoding == "utf_8"), readings.best())
    if best is None and encoding and not codec:
        raise InputError(f"The setting encoding is '{encoding}', which is none. Write one like windows-1252.")
    if best is None:
        other = ", or name its encoding in the setting encoding" if encoding else ""
        raise InputError(f"{name} cannot be read, since it is not UTF-8. Save the file as UTF-8{other}.")
    text = str(best)
    if not best.encoding.startswith(("utf", "ascii")):
        feedback.warn(
            f"{name} is not UTF-8, and is read as {encoding}. If {_sample_words(text)} looks wrong, change "
            "the setting encoding."
        )
    return Decoded(text, best.encoding)


def _sample_words(text: str) -> str:
    """A few words of the text by which a reader can tell whether its encoding is right."""
    accented_words = dict.fromkeys(_ACCENTED_WORD.findall(text))
    return " or ".join(f"'{word}'" for word in islice(accented_words, _WORDS_SHOWN))


def read_text(path: Path, encoding: str = "", feedback: Feedback = SILENT) -> str:
    """The text of a user's file, which is in Unicode or else in `encoding`."""
    return decode(path.read_bytes(), path.name, encoding, feedback).text


def _codec(encoding: str) -> str:
    """Python's name for an encoding, which is the one that charset-normalizer knows; empty if none."""
    try:
        return codecs.lookup(encoding).name.replace("-", "_")
    except LookupError:
        return ""
