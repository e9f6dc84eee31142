"""Fills in the prompt files, and says what shape each reply must have."""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any

from ..base.errors import InputError
from ..base.text import DAY_S, clock
from ..config.almanac import DAY_NAMES
from ..config.assumptions import Assumptions
from ..config.routine import LABELS
from ..config.settings import Settings
from ..config.vocabulary import Activity
from .calls import FOR_PERSONAS, Call, Schema, list_of, object_of, one_of, text_of
from .grounding import Library

THOUGHT_LETTERS, PERSONALITY_LETTERS, ANSWER_LETTERS, ARCHETYPES = 200, 280, 500, 15
ROUTINE_LABELS = [label for label in LABELS if label != Activity.VISIT]
_FIELD = re.compile(r"\{(\w+)\}")
_PERSON = {"name": "", "trade": "shopkeeper", "parish": "(not recorded)", "archetype": "", "personality": ""}
_TIME = one_of([clock(minute) for minute in range(0, 1441, 30)])
_BLOCK = object_of(start=_TIME, end=_TIME, label=one_of(ROUTINE_LABELS))
_ARCHETYPE = object_of(name=text_of(30), description=text_of(160))
# For each kind: the fields of its reply, and the most tokens that it may take.
_REPLIES: dict[str, tuple[dict[str, Schema], int]] = {
    "archetypes": ({"archetypes": list_of(_ARCHETYPE, ARCHETYPES, ARCHETYPES)}, 1500),
    "persona": (
        {
            "personality": text_of(PERSONALITY_LETTERS),
            "routine": {"type": "array", "items": _BLOCK, "maxItems": 12},
        },
        800,
    ),
    "detour": ({"thought": text_of(THOUGHT_LETTERS)}, 160),
    "thought": ({"thought": text_of(THOUGHT_LETTERS)}, 160),
    "interview": ({"answer": text_of(ANSWER_LETTERS)}, 300),
    # The fields of these depend on the case.
    "talk": ({}, 900),
    "choice": ({}, 160),
    "importance": ({}, 200),
    "questions": ({}, 300),
    "insight": ({}, 250),
    "plan": ({}, 1400),
}

Facts = Mapping[str, Any]


class Prompts:
    def __init__(self, settings: Settings, assumptions: Assumptions, library: Library) -> None:
        self.settings, self.library, self._city = settings, library, assumptions.city.name
        lines = {kind: assumptions.texts[f"prompt_{kind}.txt"].splitlines() for kind in _REPLIES}
        self.templates = {
            kind: "\n".join(line for line in own if not line.startswith("#")) for kind, own in lines.items()
        }

    def call(
        self,
        kind: str,
        person: Facts,
        time_s: int,
        facts: Facts,
        look_up: Sequence[str] = (),
        options: tuple[str, ...] = (),
        fields: dict[str, Schema] | None = None,
    ) -> Call:
        """`look_up` names things to find passages about. `options` are numbered from 1 in the reply."""
        settings, passages = self.settings, self.library.about(look_up)
        day = settings.first_day + timedelta(days=time_s // DAY_S)
        values = {name: person.get(name) or unknown for name, unknown in _PERSON.items() if person} | dict(
            facts
        )
        values |= {"city": self._city, "year": day.year, "date": f"{DAY_NAMES[day.weekday()].title()} {day}"}
        values |= {"time": clock(time_s % DAY_S // 60), "passages": self.library.quoted(passages)}

        def fill(field: re.Match[str]) -> str:
            if field[1] not in values:
                raise InputError(f"prompt_{kind}.txt asks for {field[0]}. Use only {', '.join(values)}.")
            return str(values[field[1]])

        prompt = re.sub(r"\n{3,}", "\n\n", _FIELD.sub(fill, self.templates[kind])).strip()
        fields, tokens = fields or _REPLIES[kind][0], _REPLIES[kind][1]
        if options:
            fields = fields | {"choice": one_of([str(n + 1) for n in range(len(options))])}
        in_advance = kind in FOR_PERSONAS
        return Call(
            kind,
            person.get("agent_id", ""),
            time_s,
            settings.persona_model if in_advance else settings.model,
            settings.persona_temperature if in_advance else settings.temperature,
            settings.seed,
            prompt,
            object_of(**fields),
            tokens + settings.reasoning_tokens,
            "; ".join(dict.fromkeys(each.source for each in passages)),
            options,
        )

    def thought(self, person: Facts, time_s: int, doing: str, place: str, kind: str, detour: bool) -> Call:
        """About a stay at `place`, or a trip to it."""
        own = {"home": "", "landing": ""}.get(kind, place)
        if kind == "shop" and not detour:
            own = person.get("trade_as_recorded") or ""
        why = "a detour from your routine" if detour else "part of your routine"
        return self.call("thought", person, time_s, {"doing": doing, "place": place, "why": why}, [own])
