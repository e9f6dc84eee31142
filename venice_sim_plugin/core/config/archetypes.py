"""The temperaments from which personas are drawn. archetypes.toml explains each key."""

from dataclasses import dataclass, fields

from .entries import Entry
from .shapes import SENTENCES
from .trades_and_places import KINDS

_HALF_A_DAY_MIN = 720


@dataclass(frozen=True)
class Archetype:
    """A temperament, which shifts someone's hours and their liking for kinds of place."""

    opens: int  # minutes added to the trade's opening time
    closes: int  # and to its closing time
    midday_break: int  # its length in minutes
    dines_at_home: float  # the chance that the break is spent at home
    evening_out: int  # minutes of free time after closing
    morning_out: float  # the chance of a free hour before opening
    restlessness: float  # multiplies the weight of every detour
    likes: dict[str, float]  # multiplies it again, by the kind of place
    personalities: list[str]  # one is drawn, and follows the person's name
    musings: list[str]  # sentences that are added to some thoughts


_KEYS = tuple(field.name for field in fields(Archetype))


def parse_archetypes(file: Entry) -> dict[str, Archetype]:
    """Read archetypes.toml, which has a table for each archetype under its name."""
    archetypes = {name: _parse_archetype(file.table(name, _KEYS)) for name in file}
    if not archetypes:
        raise file.fault("it holds no archetype")
    return archetypes


def _parse_archetype(entry: Entry) -> Archetype:
    likes = entry.table_or_blank("likes")
    likes.check_keys(KINDS, always_refuse=True)
    return Archetype(
        opens=entry.truncated("opens", -_HALF_A_DAY_MIN, _HALF_A_DAY_MIN),
        closes=entry.truncated("closes", -_HALF_A_DAY_MIN, _HALF_A_DAY_MIN),
        midday_break=entry.truncated("midday_break", 0, _HALF_A_DAY_MIN),
        dines_at_home=entry.number("dines_at_home", 0, 1),
        evening_out=entry.truncated("evening_out", 0, _HALF_A_DAY_MIN),
        morning_out=entry.number("morning_out", 0, 1),
        restlessness=entry.number("restlessness", low=0),
        likes={kind: likes.number(kind, low=0, default=1) for kind in KINDS},
        personalities=entry.get("personalities", SENTENCES),
        musings=entry.get("musings", SENTENCES),
    )
