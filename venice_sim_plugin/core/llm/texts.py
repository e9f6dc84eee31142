"""Cuts texts into short passages, and holds back what they say of later years."""

import re
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from ..base.decoding import read_text
from ..base.errors import InputError
from ..base.text import fold
from ..config.assumptions import LanguageWords

_SUFFIXES, _LONGEST = (".txt", ".md"), 400
# The transcription of Tassini marks its pages, and ends each entry with a link to the index.
_PAGE = re.compile(r"=+ Page (\d+) =+")
_ENTRY_ENDS = re.compile(r"\s*[A-Z] +indice\s*")
_CROSS_REFERENCE = re.compile(r"\b[Vv]edi\b")
# Not after an initial or a short abbreviation, as in "S. Marco".
_SENTENCE_ENDS = re.compile(
    r"(?<=[.!?])(?<!\b[A-Z]\.)(?<!\b[A-Z][A-Za-z]\.)\s+(?=[A-ZÀ-Ý«\"“])|(?<=[.!?][»\"”])\s+"
)
_YEAR = re.compile(r"(?<!\d)(?:1 ?\d|2 ?0) ?\d ?\d(?!\d)")
_ROMAN = {"I": 1, "V": 5, "X": 10}
_CENTURY = re.compile(r"(?i:secolo|sec\.) ([XVI]+)\b|\b([XVI]+) (?i:secolo)|\b(\d\d)(?:st|th)[ -](?i:centur)")


class Passage(NamedTuple):
    source: str  # as it is cited
    heading: str
    text: str
    of_dictionary: bool = False  # an entry that is about its headword, whatever else it mentions


class _Paragraph(NamedTuple):
    where: str
    heading: str
    text: str


def text_files(path: Path) -> list[Path]:
    """The texts in a folder, or the one that `path` is."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return [file for file in files if file.suffix.lower() in _SUFFIXES and file.is_file()]


def read_passages(path: Path, year: int, words: LanguageWords) -> tuple[list[Passage], int]:
    """The passages of a file or a folder of files, and the number of sentences held back."""
    if not (files := text_files(path)):
        raise InputError(f"{path} is no .txt or .md file, and holds none. Save your texts as plain text.")
    passages, held = [], 0
    for file in files:
        try:
            content = re.sub(r"\r\n?", "\n", read_text(file))
        except OSError as error:
            raise InputError(f"{file} cannot be read ({error}). Close it, and try again.") from error
        dictionary = bool(_PAGE.search(content) and _ENTRY_ENDS.search(content))
        for where, heading, text in (_entries if dictionary else _paragraphs)(content):
            sentences = _SENTENCE_ENDS.split(" ".join(text.split()))
            sentences = [each for each in sentences if not (dictionary and _CROSS_REFERENCE.search(each))]
            kept = (
                list(_timely(sentences, year, words)) if _is_later(heading, year, words) is not True else []
            )
            held += len(sentences) - len(kept)
            passages += [
                Passage(f"{file.name}, {where}", heading, each, dictionary) for each in _joined(kept)
            ]
    return passages, held


def _paragraphs(content: str) -> Iterator[_Paragraph]:
    heading = ""
    blocks = (each for each in re.split(r"\n\s*\n", content) if each.strip())
    for number, block in enumerate(blocks, 1):
        if block.lstrip().startswith("#"):
            heading, _, block = block.lstrip("# \n").partition("\n")
        if block.strip():
            yield _Paragraph(f"paragraph {number}", heading, block)


def _entries(content: str) -> Iterator[_Paragraph]:
    """Tassini's entries, each cited by its headword and first page. The index before them is skipped."""
    entries: list[tuple[str, list[str]]] = []
    page = ""
    for line in _mended(content).splitlines():
        if marker := _PAGE.fullmatch(line.strip()):
            page = marker[1]
        elif _ENTRY_ENDS.fullmatch(line):
            entries.append((page, []))
        elif entries and line.strip():
            entries[-1] = (entries[-1][0] if entries[-1][1] else page, [*entries[-1][1], line])
    for page, lines in entries:
        if len(lines) > 1:
            heading = " ".join(re.split(r"\(|  ", lines[0].strip())[0].split()).rstrip(".")
            yield _Paragraph(f"p. {page} ({heading})", heading, " ".join(lines[1:]))


def _mended(content: str) -> str:
    """Join words that the transcription split ("s i"), where the whole is commoner than one of its parts."""
    pieces = re.split(r"(\w+)", content)
    counts = Counter(pieces[1::2])
    for n in range(1, len(pieces) - 2, 2):
        left, gap, right = pieces[n : n + 3]
        if gap == " " and left and counts[left + right] > min(counts[left], counts[right]):
            pieces[n : n + 3] = left + right, "", ""
    return "".join(pieces)


def _is_later(sentence: str, year: int, words: LanguageWords) -> bool | None:
    """None if the sentence names no time. A century counts as later unless it is over."""
    years = [int(each.replace(" ", "")) for each in _YEAR.findall(sentence)]
    for match in _CENTURY.finditer(sentence):
        digits = [_ROMAN[each] for each in match[1] or match[2] or ""]
        roman = sum(-a if a < b else a for a, b in zip(digits, [*digits[1:], 0], strict=False))
        years.append(100 * (roman or int(match[3])))
    return True if words.later.search(fold(sentence)) else max(years) > year if years else None


def _timely(sentences: list[str], year: int, words: LanguageWords) -> Iterator[str]:
    """What follows a later date is taken to go on about it, until an earlier one is named."""
    later = False
    for sentence in sentences:
        later = later if (found := _is_later(sentence, year, words)) is None else found
        if not later:
            yield sentence


def _joined(sentences: list[str]) -> Iterator[str]:
    passage = ""
    for sentence in sentences:
        if passage and len(passage) + len(sentence) > _LONGEST:
            yield passage
            passage = ""
        short = sentence if len(sentence) <= _LONGEST else sentence[:_LONGEST].rsplit(" ", 1)[0] + "…"
        passage = f"{passage} {short}".strip()
    if passage:
        yield passage
