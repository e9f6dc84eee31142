"""The model's assumptions: files in data/assumptions, any of which the user's own folder replaces."""

from __future__ import annotations

from collections.abc import Callable, Hashable, Mapping
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from ..base.about import DATA
from ..base.decoding import read_text
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import some
from .almanac import Calendar
from .archetypes import parse_archetypes
from .assumption_files import parse_csv, parse_toml
from .boats import parse_boats
from .crossings import CROSSING_COLUMNS, parse_crossing
from .customs import parse_customs
from .detour_habits import parse_detour_habits
from .entries import Entry
from .households import parse_households
from .language_words import parse_language_words
from .locality import Locality
from .roles import Roles
from .social_habits import parse_social_habits
from .thought_sentences import parse_thoughts
from .trades_and_places import (
    LANDMARK_COLUMNS,
    PLACE_RULE_COLUMNS,
    PLACE_TYPE_COLUMNS,
    TRADE_COLUMNS,
    parse_landmark,
    parse_place_rule,
    parse_place_type,
    parse_trade,
)
from .wording import Wording

if TYPE_CHECKING:
    from .inner_life import InnerLifeFiles

T = TypeVar("T")
BUILT_IN = DATA / "assumptions"


class Assumptions:
    """The editable files that describe the city's life: trades, customs, archetypes, prompts and so on.

    `folder` holds files of your own, each of which replaces the built-in file of the same name. `texts`
    does the same without files: it maps a file's name to its text. If both give a file, the folder's counts.
    A file that cannot be used raises InputError.

    The attributes are for reading only, since they share their contents with other Assumptions. To change
    something, replace its file.

    >>> Assumptions("my-assumptions").trades[0].english
    """

    def __init__(self, folder: str | Path | None = None, texts: Mapping[str, str] | None = None) -> None:
        built_in = {path.name: path.read_text(encoding="utf-8") for path in sorted(BUILT_IN.iterdir())}
        # The text of each file that the user has replaced, and then of every file that is in force.
        self.replaced = {name: text for name, text in (texts or {}).items() if text != built_in.get(name)}
        if folder:
            self.replaced |= _read_folder(Path(folder), list(built_in))
        self.texts = built_in | self.replaced
        self._warnings: list[str] = []

        self.trades = self._csv("trades.csv", TRADE_COLUMNS, parse_trade)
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
        self.customs, self.avoidances, self.bought_in_passing = self._toml("customs.toml", parse_customs)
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

    def over(self, folder: Path) -> Assumptions:
        """The assumptions in a city's own folder, with the user's replacements laid over them."""
        city_texts = _read_folder(folder, list(self.texts))
        return Assumptions(texts=city_texts | self.replaced)

    def warn_of_doubts(self, feedback: Feedback) -> None:
        """Warn of each fault that was tolerated, such as a key with no effect or a number out of range."""
        for warning in self._warnings:
            feedback.warn(warning)

    def report_unmatched(self, file: str, finding: str, entries: dict[str, str], feedback: Feedback) -> None:
        """Say which entries of a file match nothing in this data. `finding` begins the message.

        `entries` maps each one's name to a piece of its text, by which a built-in entry is recognised.
        An entry of the user's may be a slip, and gets a warning. The built-in ones provide for more people
        and places than one run has, so of those it is only noted.
        """
        users_names = self.users_entries(file, entries)
        built_in_names = [name for name in entries if name not in users_names]
        if users_names:
            feedback.warn(f"{finding} ({file}): {'; '.join(users_names)}.")
        if built_in_names:
            feedback.info(f"{finding} ({file}): {some(built_in_names)}.")

    def users_entries(self, file: str, entries: dict[str, str]) -> list[str]:
        """The names of those `entries` whose piece of text the built-in file lacks."""
        built_in_text = (BUILT_IN / file).read_text("utf-8")
        return [name for name, text in entries.items() if text not in built_in_text]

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


def _read_folder(folder: Path, names: list[str]) -> dict[str, str]:
    """The text of each file in the folder that bears one of these names. There must be at least one."""
    try:
        texts = {name: read_text(folder / name) for name in names if (folder / name).is_file()}
    except OSError as error:
        raise InputError(f"A file in {folder} cannot be read ({error}). Close it, and try again.") from error
    if not texts:
        raise InputError(f"The assumptions folder {folder} holds none of {', '.join(names)}. Check its name.")
    return texts
