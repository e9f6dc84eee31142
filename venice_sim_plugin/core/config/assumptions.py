"""The model's assumptions: files in data/assumptions, any of which the user's own folder replaces."""

from __future__ import annotations

import csv
import io
import re
import tomllib
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from ..base.about import DATA
from ..base.decoding import read_text
from ..base.errors import InputError
from ..base.feedback import Feedback
from ..base.text import fold, minutes, refuse_unclear_span
from .almanac import Among, Calendar
from .customs import parse_customs
from .entries import one_of
from .lenient import LenientTable
from .locality import Locality
from .roles import Roles
from .social_habits import SocialHabits, sentence_list
from .wording import Wording

T = TypeVar("T")
BUILT_IN = DATA / "assumptions"
_HALF_A_DAY_MIN = 720
KINDS = ("hospitality", "religious", "outdoor", "landmark", "shop", "other")
ACCESS = ("public", "private", "members", "vacant", "not a place")
AT_REST = ("HOME", "SHOP", "FREE_TIME")
SITUATIONS = (
    *AT_REST,
    "TRAVEL_TO_SHOP",
    "TRAVEL_HOME",
    "WORK",
    "TRAVEL_TO_WORK",
    "VISIT",
    "ferry",
    "setting_out",
    "company",
    "alarm",
    *KINDS,
)


@dataclass(frozen=True)
class Trade:
    english: str
    category: str
    opens: int
    closes: int
    kind: str
    spellings: tuple[str, ...]
    in_text: tuple[str, ...] = ()  # further words for it, in a function

    @classmethod
    def parse(cls, row: dict[str, str]) -> Trade:
        opens, closes = minutes(row["opens"]), minutes(row["closes"])
        if closes <= opens:
            raise ValueError(f"{row['english']} must close later in the day than it opens")
        words = (tuple(fold(each).split()) for each in (row["spellings"], row.get("in_text", "")))
        return cls(row["english"], row["category"], opens, closes, one_of(row["kind"], KINDS), *words)


@dataclass(frozen=True)
class PlaceType:
    english: str
    kind: str
    access: str
    opens: int
    closes: int
    only_for: str = ""
    not_for: str = ""
    in_study: bool = True
    days: str = ""
    category: str = ""

    @classmethod
    def parse(cls, row: dict[str, str]) -> tuple[str, PlaceType]:
        refuse_unclear_span(row["opens"], row["closes"])
        return row["type"].upper(), cls(
            row["english"],
            one_of(row["kind"], KINDS),
            one_of(row["access"], ACCESS),
            minutes(row["opens"]),
            minutes(row["closes"]),
            row["only_for"],
            row["not_for"],
            one_of(row["in_study"], ("yes", "no")) == "yes",
            str(Among.of_days(row.get("days", ""))),
        )


@dataclass(frozen=True)
class PlaceRule:
    types: tuple[str, ...]
    wording: re.Pattern[str]
    access: str
    new_type: str
    reason: str


@dataclass(frozen=True)
class Archetype:
    opens: int
    closes: int
    midday_break: int
    dines_at_home: float
    evening_out: int
    morning_out: float
    restlessness: float
    likes: dict[str, float]
    personalities: list[str]
    musings: list[str]

    @classmethod
    def parse(cls, table: LenientTable) -> Archetype:
        likes = {one_of(kind, KINDS): table["likes"].number(kind, 0) for kind in table["likes"]}
        return cls(
            opens=int(table.number("opens", -_HALF_A_DAY_MIN, _HALF_A_DAY_MIN)),
            closes=int(table.number("closes", -_HALF_A_DAY_MIN, _HALF_A_DAY_MIN)),
            midday_break=int(table.number("midday_break", 0, _HALF_A_DAY_MIN)),
            dines_at_home=table.number("dines_at_home", 0, 1),
            evening_out=int(table.number("evening_out", 0, _HALF_A_DAY_MIN)),
            morning_out=table.number("morning_out", 0, 1),
            restlessness=table.number("restlessness", 0),
            likes=dict.fromkeys(KINDS, 1.0) | likes,
            personalities=sentence_list(table["personalities"]),
            musings=sentence_list(table["musings"]),
        )


class DetourHabits:
    """The length of visits and the rule mind's weights; detours.toml explains each entry."""

    def __init__(self, table: LenientTable) -> None:
        self.halving_s = max(1.0, table.number("halving_minutes", 0) * 60)
        self.urge = {label: table["urge"].number(label, 0) for label in AT_REST}
        starts = sorted((table["periods"].number(name, 0, 24), name) for name in table["periods"])
        self.period_of_hour = [
            next((name for start, name in reversed(starts) if start <= hour), starts[-1][1])
            for hour in range(24)
        ]
        kinds = {kind: table["kinds"][kind] for kind in KINDS}
        dwells = {kind: kinds["shop" if kind == "other" else kind]["dwell"] for kind in KINDS}
        self.dwell_s = {kind: (int(float(a) * 60), int(float(b) * 60)) for kind, (a, b) in dwells.items()}
        if not all(0 < shortest <= longest for shortest, longest in self.dwell_s.values()):
            raise ValueError("each dwell must be [shortest, longest], above 0")
        self.appeal_at_hour = [
            {kind: entry["appeal"].number(period, 0) for kind, entry in kinds.items()}
            for period in self.period_of_hour
        ]


class LanguageWords:
    """Words used with a language model; language.toml explains each entry."""

    def __init__(self, table: LenientTable) -> None:
        self.passages_are = str(table["grounding"]["passages_are"])
        self.later = re.compile(table["grounding"]["later"])
        self.common = frozenset(table["grounding"]["common"].split())
        self.saint, self.endings = re.compile(table["grounding"]["saint"]), str(table["grounding"]["endings"])
        self.voice = {name: re.compile(table["voice"][name]) for name in ("devout", "poetic")}


class Assumptions:
    """Trades, archetypes, place rules, thoughts and prompts.

    A file in `folder` replaces the built-in file of the same name, as does an entry of `texts`.

    >>> Assumptions("my-assumptions").trades[0].english
    """

    def __init__(self, folder: str | Path | None = None, texts: Mapping[str, str] | None = None) -> None:
        self.texts = {path.name: path.read_text(encoding="utf-8") for path in sorted(BUILT_IN.iterdir())}
        self.replaced = {name: text for name, text in (texts or {}).items() if text != self.texts.get(name)}
        self.replaced |= _own_files(Path(folder), list(self.texts)) if folder else {}
        self.texts |= self.replaced
        self.trades = self._rows("trades.csv", Trade.parse)
        self.place_types = dict(self._rows("place_types.csv", PlaceType.parse))
        self.place_rules = self._rows("place_rules.csv", self._place_rule)
        self.landmarks = self._rows("landmarks.csv", self._landmark)
        self._doubts: list[str] = []
        self.city = self._table("city.toml", Locality)
        self.wording = self._lenient("wording.toml", Wording)
        self.detours = self._lenient("detours.toml", DetourHabits)
        self.archetypes = self._lenient("archetypes.toml", _archetypes)
        self.thoughts = self._lenient("thoughts.toml", _thoughts)
        self.calendar = self._table("calendar.toml", Calendar)
        self.customs = self._table("customs.toml", lambda table: parse_customs(table, KINDS))
        self.roles = self._table("roles.toml", Roles)
        self.language = self._lenient("language.toml", LanguageWords)
        self.social = self._lenient("social.toml", SocialHabits)

    def over(self, folder: Path) -> Assumptions:
        """With a city's own files beneath the user's."""
        return Assumptions(texts=_own_files(folder, list(self.texts)) | self.replaced)

    def warn_of_doubts(self, feedback: Feedback) -> None:
        """Name each key that has no effect, and each number that is out of its range."""
        for doubt in self._doubts:
            feedback.warn(doubt)

    def report_unmatched(self, file: str, finding: str, entries: dict[str, str], feedback: Feedback) -> None:
        """Say which entries of a file match nothing in this data. Each is a name, and a piece of its text.

        An entry of the user's may be a slip, and gets a warning. The built-in ones provide for more people
        and places than one run has, so of those it is only noted.
        """
        built_in = (BUILT_IN / file).read_text("utf-8")
        own = [name for name, text in entries.items() if text not in built_in]
        usual = [name for name in entries if name not in own]
        for say, names in ((feedback.warn, own), (feedback.info, usual)):
            if names:
                say(f"{finding} ({file}): {'; '.join(names)}.")

    def _landmark(self, row: dict[str, str]) -> tuple[str, str, float, float]:
        """Its name, type of place, longitude and latitude."""
        place_type = row.get("type", "").upper()
        if place_type not in self.place_types:
            place_type = "LANDMARK"
        return row["landmark_name"], place_type, float(row["longitude"]), float(row["latitude"])

    def _place_rule(self, row: dict[str, str]) -> PlaceRule:
        new_type = row["new_type"] and one_of(row["new_type"], tuple(self.place_types))
        access = one_of(row["access"], ACCESS)
        return PlaceRule(
            tuple(row["types"].split()), re.compile(row["wording"]), access, new_type, row["reason"]
        )

    def _rows(self, name: str, parse: Callable[[dict[str, str]], T]) -> list[T]:
        text = self.texts[name]
        separator = max(",;\t", key=text.partition("\n")[0].count)
        reader = csv.DictReader(io.StringIO(text, None), delimiter=separator, restval="")
        return [
            _parsed(
                f"{name}, line {reader.line_num}",
                parse,
                {k.strip().lower(): v.strip() for k, v in row.items() if k},
            )
            for row in reader
            if any(row.values())
        ]

    def _table(self, name: str, parse: Callable[[dict[str, Any]], T]) -> T:
        return _parsed(name, lambda text: parse(tomllib.loads(text)), self.texts[name])

    def _lenient(self, name: str, parse: Callable[[LenientTable], T]) -> T:
        table = self._table(name, LenientTable)
        parsed = _parsed(name, parse, table)
        self._doubts += [f"In the assumptions file {name}, {doubt}." for doubt in table.doubts()]
        return parsed


def _parsed(where: str, parse: Callable[[Any], T], value: Any) -> T:
    try:
        return parse(value)
    except (KeyError, ValueError, TypeError, IndexError, OverflowError, AttributeError, re.error) as error:
        cause = f"{error} is missing" if isinstance(error, KeyError) else error
        raise InputError(
            f"In the assumptions file {where}: {cause}. "
            "Correct it, or remove the file to use the built-in one."
        ) from error


def _own_files(folder: Path, names: list[str]) -> dict[str, str]:
    try:
        own = {name: read_text(folder / name) for name in names if (folder / name).is_file()}
    except OSError as error:
        raise InputError(f"A file in {folder} cannot be read ({error}). Close it, and try again.") from error
    if not own:
        raise InputError(f"The assumptions folder {folder} holds none of {', '.join(names)}. Check its name.")
    return own


def _archetypes(table: LenientTable) -> dict[str, Archetype]:
    if not table:
        raise ValueError("it holds no archetype")
    return {name: Archetype.parse(entry) for name, entry in table.items()}


def _thoughts(table: LenientTable) -> dict[str, dict[str, list[str]]]:
    return {
        name: {key: sentence_list(table[name][key]) for key in ("any", *table[name])} for name in SITUATIONS
    }
