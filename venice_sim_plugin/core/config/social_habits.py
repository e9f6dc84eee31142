"""The assumptions behind social life; social.toml explains each entry."""

import re
from collections.abc import Mapping
from typing import Any

LEANINGS = {"good": 1, "even": 0, "bad": -1}
_REMEMBERED = """home work visit saw stranger met talk rebuffed refused bought sold recommended knew heard
seen voice accepted declined turned_down resolved attended did gave_up plan reflection"""
_SAID = """introduction introduced nameless
greeting reply refusal custom serving small_talk agreement recommendation news
surprise stale invitation request yes no ignorance instead"""
_CHANCES = "refuses tells recommends warms accepts clash calls looks"
FIELD = re.compile(r"\{([^{}]+)\}")


def filled(text: str, words: dict[str, str]) -> str:
    """Braces that name none of the words stay as they are."""
    return FIELD.sub(lambda field: words.get(field[1], field[0]), text)


def sentence_list(value: Any) -> list[str]:
    if not (isinstance(value, list) and value and all(isinstance(each, str) for each in value)):
        raise ValueError(f"{value!r} is not a list of sentences")
    return value


def _number(table: Mapping[Any, Any], key: str | int, low: float, high: float) -> float:
    if type(value := table[key]) not in (int, float) or not low <= value <= high:
        raise ValueError(f"{key} = {value!r} must be a number from {low:,} to {high:,}")
    return float(value)


class SocialHabits:
    def __init__(self, table: Mapping[str, Any]) -> None:
        memory, meeting = table["memory"], table["meeting"]
        self.decay, self.common = _number(memory, "decay", 0, 1), frozenset(memory["common"].split())
        self.reflect_after, self.reflect_on, self.recalled = (
            int(_number(memory, key, 1, 10**6)) for key in ("reflect_after", "reflect_on", "recalled")
        )
        self.negations = frozenset(memory["negations"].split())
        entries = {kind: table["remembered"][kind] for kind in _REMEMBERED.split()}
        self.remembered = {
            kind: (int(_number({kind: weight}, kind, 1, 10)), str(text))
            for kind, (weight, text) in entries.items()
        }
        self.neighbours_m, self.known_m, self.shop_front_m = (
            _number(meeting, key, 0, 1000) for key in ("neighbours_m", "known_m", "shop_front_m")
        )
        self.again_s, self.rest_s = (
            round(60 * _number(meeting, key, 0, 10**5)) for key in ("again_min", "rest_min")
        )
        self.opens = {
            key: [_number({key: table["opens"][key][n]}, key, 0, 1) for n in (0, 1)]
            for key in ("place", "street")
        }
        self.chances = {key: _number(table["chances"], key, 0, 1) for key in _CHANCES.split()}
        self.unknown, self.step = (_number(table["appeal"], key, 0, 1) for key in ("unknown", "step"))
        self.sociability = {key: _number(table["sociability"], key, 0.01, 10) for key in table["sociability"]}
        self.says = {key: sentence_list(table["says"][key]) for key in _SAID.split()}
        self.insights = {
            (subject, feeling): sentence_list(table["insights"][subject][word])
            for subject in ("person", "place", "news")
            for word, feeling in LEANINGS.items()
        }
        kinds = "home", "shop", "work", "free", "visit", *table["actions"]
        self.actions = {kind: sentence_list(table["actions"][kind]) for kind in kinds}

    def line(self, kind: str, chance: float, **words: str) -> str:
        return filled(self.says[kind][int(chance * len(self.says[kind]))], words)
