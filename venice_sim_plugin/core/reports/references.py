"""One entry of a bibliography, as plain text and as BibTeX; and the works that data/references.toml knows."""

import re
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, fields, replace
from functools import cache
from typing import Any

from ..base.about import DATA, metadata
from ..base.text import listed_in_words
from .wording import on_one_line

_RELEASE_YEAR_GAP = "[year of this version]"
_ADDRESS_GAP = "[the address from which you had it]"
_ET_AL = "others"  # as BibTeX has it, at the end of a list of authors
# BibTeX counts a brace even after a backslash, so braces go by their names.
_LATEX_SPELLINGS = str.maketrans(
    {
        "\\": r"\textbackslash{}",
        "{": r"\textbraceleft{}",
        "}": r"\textbraceright{}",
        "~": r"\textasciitilde{}",
        "^": r"\textasciicircum{}",
        "`": r"\textasciigrave{}",
        "<": r"\textless{}",
        ">": r"\textgreater{}",
        "|": r"\textbar{}",
        '"': "''",
        **{sign: f"\\{sign}" for sign in "#$%&_"},
    }
)


@dataclass(frozen=True, kw_only=True)
class Reference:
    """A work, a data set or a run, as a bibliography lists it. Whatever is not known is empty."""

    key: str  # by which LaTeX cites it
    authors: tuple[str, ...] = ()  # people, given name first
    organisation: str = ""  # in place of authors; BibTeX must not split it into names
    title: str
    year: str = ""
    details: str = ""  # whole sentences
    url: str = ""

    def with_details(self, *sentences: str) -> "Reference":
        """The reference with these sentences after its own details."""
        return replace(self, details=" ".join(filter(None, [self.details, *sentences])))

    @property
    def text(self) -> str:
        """The reference on one line: who, what, when, and where it is found."""
        parts = [self.organisation or self._authors_in_words(), self.title, self.year, self.details]
        sentences = [part if part.endswith(".") else f"{part}." for part in parts if part]
        return on_one_line(" ".join([*sentences, self.url]))

    @property
    def bibtex(self) -> str:
        """The reference as an entry of the type misc, which every style of BibTeX and biblatex knows."""
        author = " and ".join(_latex(name) for name in self.authors)
        if self.organisation:
            author = _kept_whole(self.organisation)
        values = {
            "author": author,
            "key": "" if author else _latex(self.title),  # by which an entry with no author is sorted
            "title": _kept_whole(self.title),
            "year": _latex(self.year),
            "note": _latex(self.details.removesuffix(".")),  # a style adds the last full stop
            "url": self.url,
        }
        lines = [f"  {field} = {{{value}}}," for field, value in values.items() if value]
        return "\n".join([f"@misc{{{self.key},", *lines, "}"])

    def _authors_in_words(self) -> str:
        if _ET_AL in self.authors:
            return f"{self.authors[0]} et al."
        return listed_in_words(self.authors)


def _latex(text: str) -> str:
    """Text that LaTeX prints as it stands. Letters with accents stay as they are, in UTF-8."""
    return on_one_line(text).translate(_LATEX_SPELLINGS)


def _kept_whole(text: str) -> str:
    """The same in braces, within which BibTeX changes no capitals and looks for no surname."""
    return f"{{{_latex(text)}}}"


@cache
def known_references() -> dict[str, Any]:
    """All of data/references.toml."""
    return tomllib.loads((DATA / "references.toml").read_text(encoding="utf-8"))


def reference_from(entry: Mapping[str, Any]) -> Reference:
    """The reference in an entry of data/references.toml, which may hold other keys too."""
    values = {field.name: entry[field.name] for field in fields(Reference) if field.name in entry}
    return Reference(**values | {"authors": tuple(entry.get("authors", ()))})


def known_work(name: str) -> Reference:
    """One of the works of data/references.toml, such as "study"."""
    return reference_from(known_references()["works"][name])


def works_behind(version: str, *, follows_the_study: bool, social: bool, episode: bool) -> list[Reference]:
    """Venice Sim in this `version`, and the works behind any social life and episode.

    The study has a reference of its own if the city or the method is taken from it.
    """
    about = metadata()
    address = about.get("repository") or about.get("homepage") or ""  # once its publisher has given one
    software = Reference(
        key="venicesim_" + re.sub(r"[^0-9A-Za-z]", "_", version),
        organisation=about["author"],
        title=f"{about['name']}, version {version}",
        year=_RELEASE_YEAR_GAP,
        details=f"Software, a plugin for QGIS. Licence: {about['license']}.",
        url=address,
    )
    if not address:
        software = software.with_details(f"{_ADDRESS_GAP}.")
    study = known_work("study")
    if follows_the_study:
        works = [software, study]
    else:
        works = [software.with_details(f"It builds on a study by {listed_in_words(study.authors)}.")]
    if social:
        works.append(known_work("social_life"))
    if social and episode:
        works.append(known_work("episodes"))
    return works
