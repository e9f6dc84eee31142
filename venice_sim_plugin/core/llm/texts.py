"""Cuts texts into short passages, and holds back what they say of years later than the run's.

A text is either plain paragraphs, perhaps under Markdown headings, or the transcription of Tassini's
dictionary of Venice's streets, which is cut into its entries.
"""

import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from ..base.decoding import read_text
from ..base.errors import InputError
from ..base.text import fold
from ..config.language_words import LanguageWords

_SUFFIXES = (".txt", ".md")
_PASSAGE_LETTERS = 400  # at most
# The transcription of Tassini marks its pages, and ends each entry with a link to the index.
_PAGE = re.compile(r"=+ Page (\d+) =+")
_ENTRY_ENDS = re.compile(r"\s*[A-Z] +indice\s*")
_HEADWORD_ENDS = re.compile(r"\(|  ")  # at a bracket, or at two spaces
_CROSS_REFERENCE = re.compile(r"\b[Vv]edi\b")
_BETWEEN_SENTENCES = re.compile(
    r"(?<=[.!?])"  # after a stop,
    r"(?<!\b[A-Z]\.)(?<!\b[A-Z][A-Za-z]\.)"  # but not that of an initial or abbreviation, as in "S. Marco",
    r"\s+(?=[A-ZÀ-Ý«\"“])"  # and before a capital or a quotation;
    r"|(?<=[.!?][»\"”])\s+"  # or after a quotation that ends with a stop
)
_YEAR = re.compile(r"(?<!\d)(?:1 ?\d|2 ?0) ?\d ?\d(?!\d)")  # 1000 to 2099, perhaps split as in "17 97"
_CENTURY = re.compile(
    r"(?i:secolo|sec\.) (?P<roman_after>[XVI]+)\b"  # secolo XIX
    r"|\b(?P<roman_before>[XVI]+) (?i:secolo)"  # XIX secolo
    r"|\b(?P<digits>\d\d)(?:st|th)[ -](?i:centur)"  # 19th century
)
_ROMAN_DIGITS = {"I": 1, "V": 5, "X": 10}


class Passage(NamedTuple):
    """A few sentences that a prompt can quote."""

    source: str  # as it is cited
    heading: str
    text: str
    of_dictionary: bool = False  # an entry that is about its headword, whatever else it mentions


class _Section(NamedTuple):
    """A paragraph, or a dictionary's entry."""

    where: str  # in its file, as it is cited
    heading: str
    text: str


@dataclass
class _Entry:
    """The lines of a dictionary's entry, and the page on which they start."""

    page: str = ""
    lines: list[str] = field(default_factory=list)


def text_files(path: Path) -> list[Path]:
    """The texts in a folder, or the one that `path` is."""
    files = sorted(path.iterdir()) if path.is_dir() else [path]
    return [file for file in files if file.suffix.lower() in _SUFFIXES and file.is_file()]


def read_passages(path: Path, year: int, words: LanguageWords) -> tuple[list[Passage], int]:
    """The passages of a file or a folder of files, and the number of sentences held back as after `year`."""
    files = text_files(path)
    if not files:
        raise InputError(f"{path} is no .txt or .md file, and holds none. Save your texts as plain text.")

    passages = []
    held_back = 0
    for file in files:
        content = _read_file(file)
        is_dictionary = bool(_PAGE.search(content) and _ENTRY_ENDS.search(content))
        sections = _dictionary_entries(content) if is_dictionary else _paragraphs(content)
        for section in sections:
            sentences = _sentences(section.text, is_dictionary)
            timely = [] if _is_later(section.heading, year, words) else _timely(sentences, year, words)
            held_back += len(sentences) - len(timely)
            source = f"{file.name}, {section.where}"
            for text in _joined_into_passages(timely):
                passages.append(Passage(source, section.heading, text, of_dictionary=is_dictionary))
    return passages, held_back


def _read_file(file: Path) -> str:
    try:
        return re.sub(r"\r\n?", "\n", read_text(file))
    except OSError as error:
        raise InputError(f"{file} cannot be read ({error}). Close it, and try again.") from error


def _paragraphs(content: str) -> Iterator[_Section]:
    """The blocks between empty lines, each under the latest Markdown heading."""
    blocks = [block for block in re.split(r"\n\s*\n", content) if block.strip()]
    heading = ""
    for number, block in enumerate(blocks, 1):
        text = block
        if block.lstrip().startswith("#"):
            heading, _, text = block.lstrip("# \n").partition("\n")
        if text.strip():
            yield _Section(where=f"paragraph {number}", heading=heading, text=text)


def _dictionary_entries(content: str) -> Iterator[_Section]:
    """Tassini's entries, each cited by its headword and first page. The index before them is skipped."""
    entries: list[_Entry] = []
    page = ""
    for line in _with_split_words_joined(content).splitlines():
        page_marker = _PAGE.fullmatch(line.strip())
        if page_marker:
            page = page_marker[1]
        elif _ENTRY_ENDS.fullmatch(line):
            entries.append(_Entry())
        elif entries and line.strip():
            entry = entries[-1]
            if not entry.lines:
                entry.page = page
            entry.lines.append(line)

    for entry in entries:
        if len(entry.lines) < 2:  # a heading with nothing under it
            continue
        first_line, *other_lines = entry.lines
        headword = _HEADWORD_ENDS.split(first_line.strip())[0]
        heading = " ".join(headword.split()).rstrip(".")
        yield _Section(where=f"p. {entry.page} ({heading})", heading=heading, text=" ".join(other_lines))


def _with_split_words_joined(content: str) -> str:
    """Join words that the transcription split ("s i"), where the whole is commoner than one of its parts."""
    pieces = re.split(r"(\w+)", content)  # the words are at odd positions, with the gaps between them
    word_counts = Counter(pieces[1::2])
    for index in range(1, len(pieces) - 2, 2):
        left, gap, right = pieces[index : index + 3]
        if gap != " " or not left:  # `left` is empty if it has just been joined to the word before
            continue
        if word_counts[left + right] > min(word_counts[left], word_counts[right]):
            pieces[index : index + 3] = [left + right, "", ""]
    return "".join(pieces)


def _sentences(text: str, is_dictionary: bool) -> list[str]:
    """The sentences of a text, without those in which a dictionary only refers to another entry."""
    sentences = _BETWEEN_SENTENCES.split(" ".join(text.split()))
    if is_dictionary:
        return [sentence for sentence in sentences if not _CROSS_REFERENCE.search(sentence)]
    return sentences


def _timely(sentences: list[str], year: int, words: LanguageWords) -> list[str]:
    """The sentences that are not about a later time.

    What follows a later date is taken to go on about it, until an earlier one is named.
    """
    timely = []
    is_about_later = False
    for sentence in sentences:
        verdict = _is_later(sentence, year, words)
        if verdict is not None:
            is_about_later = verdict
        if not is_about_later:
            timely.append(sentence)
    return timely


def _is_later(sentence: str, year: int, words: LanguageWords) -> bool | None:
    """Whether a sentence names a time after `year`. It is None if the sentence names no time at all."""
    if words.later.search(fold(sentence)):  # a word such as "today"
        return True
    years = _years_named(sentence)
    if not years:
        return None
    return max(years) > year


def _years_named(sentence: str) -> list[int]:
    """The years in a sentence. A century stands for its last year, and so is later unless it is over."""
    years = [int(digits.replace(" ", "")) for digits in _YEAR.findall(sentence)]
    for match in _CENTURY.finditer(sentence):
        numeral = match["roman_after"] or match["roman_before"]
        century = _roman_value(numeral) if numeral else int(match["digits"])
        years.append(100 * century)
    return years


def _roman_value(numeral: str) -> int:
    """The value of a Roman numeral, in which a digit before a larger one is taken off."""
    digits = [_ROMAN_DIGITS[letter] for letter in numeral]
    value = digits[-1]
    for digit, next_digit in pairwise(digits):
        value += -digit if digit < next_digit else digit
    return value


def _joined_into_passages(sentences: list[str]) -> Iterator[str]:
    """Texts that each hold as many of the sentences as fit. A sentence too long by itself is cut short."""
    passage = ""
    for sentence in sentences:
        if passage and len(passage) + len(sentence) > _PASSAGE_LETTERS:
            yield passage
            passage = ""
        if len(sentence) > _PASSAGE_LETTERS:
            sentence = sentence[:_PASSAGE_LETTERS].rsplit(" ", 1)[0] + "…"
        passage = f"{passage} {sentence}".strip()
    if passage:
        yield passage
