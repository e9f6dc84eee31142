"""The model's assumptions: a built-in set of files, any of which the user's own folder replaces."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from copy import copy
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ..base.decoding import read_text
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import some
from .addresses import STREET_NAMES
from .almanac import Calendar
from .archetypes import parse_archetypes
from .assumption_files import parse_csv, parse_toml
from .boats import parse_boats
from .built_in import NEUTRAL, SETS, VENICE, built_in_texts, set_for
from .crossings import CROSSING_COLUMNS, parse_crossing
from .customs import parse_customs
from .detour_habits import parse_detour_habits
from .entries import Entry
from .households import parse_households
from .language_words import parse_language_words
from .locality import Locality
from .occupations import EXCEL_ENCODING, USERS_TABLE, read_occupations
from .roles import Roles
from .social_habits import parse_social_habits
from .thought_sentences import parse_thoughts
from .trades_and_places import (
    LANDMARK_COLUMNS,
    PLACE_RULE_COLUMNS,
    PLACE_TYPE_COLUMNS,
    parse_landmark,
    parse_place_rule,
    parse_place_type,
)
from .wording import Wording

if TYPE_CHECKING:
    from .inner_life import InnerLifeFiles

T = TypeVar("T")
_MISNAMED_SUFFIXES = (".csv", ".toml", ".txt", ".xlsx", ".ods")


class Assumptions:
    """The editable files that describe the city's life: trades, customs, archetypes, prompts and so on.

    `folder` holds files of your own, each of which replaces the built-in file of the same name. `texts`
    does the same without files: it maps a file's name to its text. If both give a file, the folder's counts.
    A file that cannot be used raises InputError.

    The other files are those of the built-in set `starts_from`: "venice" or "neutral". If neither that
    argument nor city.toml names one, each job takes Venice's for data that lie in Venice, and else the
    neutral set.

    The attributes are for reading only, since they share their contents with other Assumptions. To change
    something, replace its file.

    >>> Assumptions("my-assumptions").trades[0].english
    """

    def __init__(
        self,
        folder: str | Path | None = None,
        texts: Mapping[str, str] | None = None,
        *,
        starts_from: str = "",
    ) -> None:
        if starts_from not in ("", *SETS):
            raise InputError(f"'{starts_from}' is no built-in set of assumptions. Use {' or '.join(SETS)}.")
        self._given = dict(texts or {})
        self._misnamed: list[str] = []  # a warning for each file that seems meant to count, and does not
        if folder:
            names = list(built_in_texts(VENICE))
            self._given |= _read_folder(Path(folder), names)
            self._misnamed = _misnamed_in(Path(folder), names)
        asked_for = starts_from or _set_named_in(self._given)
        # Whether the set is decided. Until it is, Venice's stands in, or the one that the user's files fit.
        self.is_settled = bool(asked_for)
        if asked_for:
            self._read_files(asked_for)
        else:
            self._read_files_over_either(VENICE, NEUTRAL)

    def _read_files_over_either(self, set_name: str, other_name: str) -> None:
        """Read the files over the first set, or over the other if only that has all that they refer to."""
        try:
            self._read_files(set_name)
        except InputError as fault:
            try:
                self._read_files(other_name)
            except InputError:
                raise fault from None
            self._unfitting = str(fault)

    def _read_files(self, set_name: str) -> None:
        """Parse the user's files, and this built-in set's for the rest."""
        self.starts_from = set_name
        self._built_in = built_in_texts(set_name)
        # The text of each file that the user has replaced, and then of every file that is in force.
        self.replaced = {name: text for name, text in self._given.items() if text != self._built_in.get(name)}
        self.texts = self._built_in | self.replaced
        self._warnings: list[str] = []
        self._unfitting = ""  # why the set that was tried first could not be used

        self.trades = read_occupations(self.texts)
        self.place_types = dict(self._csv("place_types.csv", PLACE_TYPE_COLUMNS, parse_place_type))
        type_names = tuple(self.place_types)
        self.place_rules = self._csv("place_rules.csv", PLACE_RULE_COLUMNS, parse_place_rule, type_names)
        self.landmarks = self._csv("landmarks.csv", LANDMARK_COLUMNS, parse_landmark, type_names)
        self.crossings = self._csv("crossings.csv", CROSSING_COLUMNS, parse_crossing)

        self.city = self._toml("city.toml", Locality)
        self.wording = self._toml("wording.toml", Wording)
        self.detours = self._toml("detours.toml", parse_detour_habits)
        self.archetypes = self._toml("archetypes.toml", parse_archetypes)
        self.thoughts = self._toml("thoughts.toml", parse_thoughts)
        self.calendar = self._toml("calendar.toml", Calendar)
        customs_file = self._toml("customs.toml", parse_customs)
        self.customs, self.avoidances, self.bought_in_passing, self.manners = customs_file
        self.roles = self._toml("roles.toml", Roles)
        self.households = self._toml("households.toml", parse_households)
        self.boats = self._toml("boats.toml", parse_boats)
        self.language = self._toml("language.toml", parse_language_words)
        self.social = self._toml("social.toml", parse_social_habits)

    @cached_property
    def inner_life(self) -> InnerLifeFiles:
        """The further files of social life. A plain run has no use for them, so they are read on demand."""
        from .inner_life import read_inner_life

        return read_inner_life(self.texts)

    @property
    def is_venetian(self) -> bool:
        """Whether the files that the user has not replaced are Venice's."""
        return self.starts_from == VENICE

    def at(self, longitude: float, latitude: float) -> Assumptions:
        """These assumptions for data that lie at this point, unless their set is decided already."""
        if self.is_settled:
            return self
        settled = copy(self)
        settled.is_settled = True
        set_name = set_for(longitude, latitude)
        if set_name == self.starts_from:
            settled._unfitting = ""
            return settled
        vars(settled).pop("inner_life", None)
        if set_name == VENICE:
            settled._read_files(VENICE)
        else:  # a folder that was written before there was a neutral set may need Venice's files
            settled._read_files_over_either(NEUTRAL, VENICE)
        return settled

    def over(self, folder: Path) -> Assumptions:
        """The assumptions in a city's own folder, with the user's replacements laid over them."""
        city_texts = _read_folder(folder, list(self.texts))
        laid_over = self.with_texts(city_texts | self.replaced)
        laid_over._misnamed = self._misnamed + _misnamed_in(folder, list(self.texts))
        return laid_over

    def with_texts(self, texts: Mapping[str, str]) -> Assumptions:
        """These assumptions with some more files replaced."""
        starts_from = self.starts_from if self.is_settled else ""
        return Assumptions(texts=self._given | dict(texts), starts_from=starts_from)

    @property
    def doubts(self) -> list[str]:
        """Each fault in a file that was tolerated."""
        return list(self._warnings)

    def warn_of_doubts(self, feedback: Feedback) -> None:
        """Warn of each fault that was tolerated, such as a key with no effect or a number out of range."""
        if self._unfitting and self.is_settled:
            feedback.warn(
                f"Your files need Venice's assumptions, which are used in place of the neutral ones. "
                f'{self._unfitting} To keep Venice\'s, write starts_from = "venice" in city.toml.'
            )
        for warning in self._misnamed + self._warnings:
            feedback.warn(warning)

    def report_unmatched(self, file: str, finding: str, entries: dict[str, str], feedback: Feedback) -> None:
        """Say which entries of a file match nothing in this data. `finding` begins the message.

        `entries` maps each one's name to a piece of its text, by which a built-in entry is recognised.
        An entry of the user's may be a slip, and gets a warning. The built-in ones provide for more people
        and places than one run has, so of Venice's it is only noted. The neutral set provides for every
        kind of town, so there it is no news.
        """
        users_names = self.users_entries(file, entries)
        built_in_names = [name for name in entries if name not in users_names]
        if users_names:
            feedback.warn(f"{finding} ({file}): {'; '.join(users_names)}.")
        if built_in_names and self.is_venetian:
            feedback.info(f"{finding} ({file}): {some(built_in_names)}.")

    def users_entries(self, file: str, entries: dict[str, str]) -> list[str]:
        """The names of those `entries` whose piece of text the built-in file lacks."""
        return [name for name, text in entries.items() if text not in self._built_in[file]]

    def _csv(
        self, name: str, columns: tuple[str, ...], parse_row: Callable[..., T], *arguments: Hashable
    ) -> list[T]:
        """Parse each row of the CSV file of that name."""
        return list(parse_csv(name, self.texts[name], columns, parse_row, *arguments))

    def _toml(self, name: str, parse: Callable[[Entry], T]) -> T:
        """Parse the TOML file of that name, and keep its warnings for `warn_of_doubts`."""
        parsed, warnings = parse_toml(name, self.texts[name], parse)
        self._warnings += warnings
        return parsed


def _set_named_in(texts: Mapping[str, str]) -> str:
    """The built-in set that the user's city.toml asks for; empty if none."""
    if "city.toml" not in texts:
        return ""
    city, _warnings = parse_toml("city.toml", texts["city.toml"], Locality)
    return city.starts_from


def _read_folder(folder: Path, names: list[str]) -> dict[str, str]:
    """The text of each file in the folder that bears one of these names. There must be at least one."""
    try:
        texts = {name: _read_file(folder / name) for name in names if (folder / name).is_file()}
    except OSError as error:
        raise InputError(f"A file in {folder} cannot be read ({error}). Close it, and try again.") from error
    if not texts:
        raise InputError(f"The assumptions folder {folder} holds none of {', '.join(names)}. Check its name.")
    return texts


def _misnamed_in(folder: Path, names: list[str]) -> list[str]:
    """A warning for each file that is named nearly as one of these, as occupations.csv.csv is."""
    warnings = []
    for path in sorted(folder.iterdir()):
        meant = [name for name in names if path.name.lower().startswith(Path(name).stem)]
        is_read = any((folder / name).is_file() and path.samefile(folder / name) for name in meant)
        if meant and not is_read and path.suffix.lower() in _MISNAMED_SUFFIXES:
            warnings.append(f"{path.name} is not read. If it is meant to count, save it as {meant[-1]}.")
    return warnings


def _read_file(path: Path) -> str:
    """The text of a user's file. A table of answers may also be as Excel saves it in Western Europe."""
    return read_text(path, EXCEL_ENCODING if path.name in (USERS_TABLE, STREET_NAMES) else "")
