"""The shape of a story that a model drafts, and how its reply becomes the text of a scenario."""

import json
from typing import Any

from ..config.scenario_writing import with_rule
from .calls import HALF_HOUR, Schema, list_of, number_up_to, object_of, on_one_line, one_of, text_of

NEIGHBOURHOOD = 400  # people, among whom a drafted story's cast lives
_NAME_LETTERS = 60
_SENTENCE_LETTERS = 140
_MOST_ROLES = 8
_MOST_IN_A_ROLE = 8
_MOST_MILESTONES = 16
_MOST_NAMES = 8  # in any other list

_NAME = text_of(_NAME_LETTERS)
_NAMES = list_of(_NAME, 0, _MOST_NAMES)
_STATES = list_of(object_of(thing=_NAME, **{"is": _NAME}), 0, _MOST_NAMES)
_ROLE = object_of(
    name=_NAME,
    count=number_up_to(_MOST_IN_A_ROLE),
    invented=one_of(["no", "yes"]),
    lives_with=_NAME,
    trade=_NAME,
)
_MILESTONE = object_of(
    name=_NAME,
    who=_NAME,
    at=_NAME,
    doing=_NAME,
    says=text_of(_SENTENCE_LETTERS),
    minutes=one_of([str(minutes) for minutes in (2, 5, 10, 15, 20, 30, 45, 60, 90, 120)]),
    after=_NAMES,
    needs=_NAMES,
    **{"with": _NAMES},
    requires=_STATES,
    sets=_STATES,
)
DRAFT_FIELDS: dict[str, Schema] = {
    "title": text_of(_SENTENCE_LETTERS),
    "from": HALF_HOUR,
    "until": HALF_HOUR,
    "roles": list_of(_ROLE, 1, _MOST_ROLES),
    "rooms": _NAMES,
    "things": list_of(object_of(name=_NAME, at=_NAME, **{"is": _NAME}), 0, _MOST_NAMES),
    "milestones": list_of(_MILESTONE, 1, _MOST_MILESTONES),
}


def scenario_text(draft: dict[str, Any], description: str, model: str) -> str:
    """A reply as an ordinary scenario, faults and all. Whoever a milestone needs is sought out."""
    title = _line(draft["title"]) or "A drafted story"
    source = f"Drafted by the language model {_line(model)}, from this description: {_line(description)}"
    lines = [
        f"{key} = {json.dumps(text, ensure_ascii=False)}"
        for key, text in (("title", title), ("source", source))
    ]
    text = "\n".join([*lines, f"neighbourhood = {NEIGHBOURHOOD}"])

    roles = _entries(draft["roles"])
    for role in roles:
        is_invented = _line(role.get("invented")).lower() in ("yes", "true")
        count = _number(role.get("count"), default=1)
        entry = {"name": _line(role.get("name")), "count": count if count != 1 else None}
        if is_invented:
            entry |= {"invented": True, "lives_with": _line(role.get("lives_with"))}
        else:
            entry["trade"] = _line(role.get("trade"))
        text = with_rule(text, "role", entry)
    if roles and (rooms := _names(draft["rooms"])):
        text = with_rule(text, "house", {"at": f"home of {_line(roles[0].get('name'))}", "rooms": rooms})
    for thing in _entries(draft["things"]):
        text = with_rule(text, "thing", {key: _line(thing.get(key)) for key in ("name", "at", "is")})

    hours = {key: _line(draft[key]) for key in ("from", "until")}
    text += "\n" + with_rule("", "episode", {"name": title, **hours}).replace("[[episode]]", "[episode]", 1)
    for milestone in _entries(draft["milestones"]):
        text = with_rule(text, "milestone", _milestone_entry(milestone))
    return text


def _milestone_entry(milestone: dict[str, Any]) -> dict[str, Any]:
    entry: dict[str, Any] = {key: _line(milestone.get(key)) for key in ("name", "who", "at", "doing", "says")}
    entry["minutes"] = _number(milestone.get("minutes"), default=5)
    entry |= {key: _names(milestone.get(key)) or None for key in ("after", "needs", "with")}
    for key in ("requires", "sets"):
        states = {_line(state.get("thing")): _line(state.get("is")) for state in _entries(milestone.get(key))}
        entry[key] = states or None
    if entry["needs"] or entry["with"]:
        entry["if_blocked"] = "seek"
    return entry


def _entries(value: Any) -> list[dict[str, Any]]:
    return [entry for entry in value if isinstance(entry, dict)] if isinstance(value, list) else []


def _names(value: Any) -> list[str]:
    return [name for name in map(_line, value if isinstance(value, list) else [value]) if name]


def _number(value: Any, default: int) -> int:
    return int(_line(value)) if _line(value).isdecimal() else default


def _line(value: Any) -> str:
    """A model's text on one line, with nothing in it that a TOML file cannot hold."""
    return "" if value is None else on_one_line(value)
