"""Fills in the prompt files, and says what shape each reply must have.

A recorded answer is found by a hash of its prompt and schema, so both must stay the same to the letter.
"""

import re
from collections.abc import Mapping, Sequence
from datetime import timedelta
from typing import Any, NamedTuple

from ..base.errors import InputError
from ..base.text import DAY_S, clock
from ..config.almanac import DAY_NAMES
from ..config.assumptions import Assumptions
from ..config.routine import LABELS
from ..config.settings import Settings
from ..config.vocabulary import Activity
from .calls import FOR_PERSONAS, HALF_HOUR, Call, Schema, list_of, number_up_to, object_of, one_of, text_of
from .grounding import Library

# The longest texts that a model may write.
THOUGHT_LETTERS = 200
PERSONALITY_LETTERS = 280
ANSWER_LETTERS = 500
ARCHETYPES = 15  # how many a model is asked to invent
ROUTINE_LABELS = [label for label in LABELS if label != Activity.VISIT]

Facts = Mapping[str, Any]

_PLACEHOLDER = re.compile(r"\{(\w+)\}")
_NAMELESS_CITY = "a European town"  # as the neutral assumptions take it to be
# What any prompt may say of its person, and what it says where that is unknown.
_PERSON_DEFAULTS = {
    "name": "",
    "trade": "shopkeeper",
    "parish": "(not recorded)",
    "archetype": "",
    "personality": "",
}


class _Reply(NamedTuple):
    """The reply to one kind of call: the most tokens that it may take, and the schema of each field."""

    tokens: int
    fields: Mapping[str, Schema] = {}


_BLOCK = object_of(start=HALF_HOUR, end=HALF_HOUR, label=one_of(ROUTINE_LABELS))
_ROUTINE = {"type": "array", "items": _BLOCK, "maxItems": 12}
_ARCHETYPE = object_of(name=text_of(30), description=text_of(160))
_REPLIES = {
    "archetypes": _Reply(tokens=1500, fields={"archetypes": list_of(_ARCHETYPE, ARCHETYPES, ARCHETYPES)}),
    "persona": _Reply(tokens=800, fields={"personality": text_of(PERSONALITY_LETTERS), "routine": _ROUTINE}),
    "detour": _Reply(tokens=160, fields={"thought": text_of(THOUGHT_LETTERS)}),
    "thought": _Reply(tokens=160, fields={"thought": text_of(THOUGHT_LETTERS)}),
    "interview": _Reply(tokens=300, fields={"answer": text_of(ANSWER_LETTERS)}),
    # The fields of these depend on the case.
    "talk": _Reply(tokens=900),
    "choice": _Reply(tokens=160),
    "importance": _Reply(tokens=200),
    "questions": _Reply(tokens=300),
    "insight": _Reply(tokens=250),
    "plan": _Reply(tokens=1400),
    "intend": _Reply(tokens=400),
    "story": _Reply(tokens=4000),
}


class Prompts:
    """Makes calls. Each kind has a template among the assumptions, with placeholders such as {name}."""

    def __init__(self, settings: Settings, assumptions: Assumptions, library: Library) -> None:
        self.settings = settings
        self.library = library
        self._city = assumptions.city.name or _NAMELESS_CITY
        self.templates = {
            kind: _without_comments(assumptions.texts[f"prompt_{kind}.txt"]) for kind in _REPLIES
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
        """A call of one kind, about a person at a moment. `person` is empty if it is about nobody.

        `facts` fill the placeholders that are special to the kind. `look_up` names things about which to
        quote passages. `options` are the ids of what can be chosen, which the reply numbers from 1.
        `fields` gives the schema of each field of the reply, for a kind in which those vary.
        """
        settings = self.settings
        passages = self.library.about(look_up)
        values = {
            **_about_person(person),
            **facts,
            **self._about_moment(time_s),
            "passages": self.library.quoted(passages),
        }

        reply = _REPLIES[kind]
        reply_fields = dict(fields or reply.fields)
        if options:
            reply_fields["choice"] = number_up_to(len(options))

        is_for_personas = kind in FOR_PERSONAS
        sources = dict.fromkeys(passage.source for passage in passages)  # each once, in order
        return Call(
            kind=kind,
            agent_id=person.get("agent_id", ""),
            time_s=time_s,
            model=settings.persona_model if is_for_personas else settings.model,
            temperature=settings.persona_temperature if is_for_personas else settings.temperature,
            seed=settings.seed,
            prompt=self._filled_in(kind, values),
            schema=object_of(**reply_fields),
            reply_tokens=reply.tokens + settings.reasoning_tokens,
            sources="; ".join(sources),
            options=options,
        )

    def thought(self, person: Facts, time_s: int, doing: str, place: str, kind: str, detour: bool) -> Call:
        """The call for someone's thought during a stay at `place`, or on a trip to it.

        `kind` is the kind of that place, and `detour` says whether they have left their routine for it.
        """
        if kind in ("home", "landing"):
            topic = ""
        elif kind == "shop" and not detour:  # so it is their own
            topic = person.get("trade_as_recorded") or ""
        else:
            topic = place
        why = "a detour from your routine" if detour else "part of your routine"
        facts = {"doing": doing, "place": place, "why": why}
        return self.call("thought", person, time_s, facts, look_up=[topic])

    def _about_moment(self, time_s: int) -> dict[str, Any]:
        days_passed, second_of_day = divmod(time_s, DAY_S)
        day = self.settings.first_day + timedelta(days=days_passed)
        return {
            "city": self._city,
            "year": day.year,
            "date": f"{DAY_NAMES[day.weekday()].title()} {day}",
            "time": clock(second_of_day // 60),
        }

    def _filled_in(self, kind: str, values: Facts) -> str:
        """The kind's template with a value for each placeholder, and never two empty lines together."""

        def value_for(placeholder: re.Match[str]) -> str:
            name = placeholder[1]
            if name not in values:
                raise InputError(f"prompt_{kind}.txt asks for {{{name}}}. Use only {', '.join(values)}.")
            return str(values[name])

        prompt = _PLACEHOLDER.sub(value_for, self.templates[kind])
        return re.sub(r"\n{3,}", "\n\n", prompt).strip()


def _about_person(person: Facts) -> dict[str, Any]:
    if not person:
        return {}
    return {name: person.get(name) or default for name, default in _PERSON_DEFAULTS.items()}


def _without_comments(template: str) -> str:
    return "\n".join(line for line in template.splitlines() if not line.startswith("#"))
