"""Reckons what a job will cost, before anything is asked."""

from typing import NamedTuple

from ..config.settings import Settings
from ..config.vocabulary import LANGUAGE
from .calls import EXTRA_TOKEN_STEPS
from .prompts import Prompts


class _UsualSize(NamedTuple):
    """How large a call of one kind usually is, apart from its template."""

    fact_letters: int  # of all that is filled in
    passages: int
    reply_tokens: int


_USUAL_SIZES = {
    "archetypes": _UsualSize(fact_letters=0, passages=0, reply_tokens=600),
    "persona": _UsualSize(fact_letters=250, passages=2, reply_tokens=300),
    "detour": _UsualSize(fact_letters=550, passages=2, reply_tokens=50),
    "thought": _UsualSize(fact_letters=200, passages=1, reply_tokens=40),
    "talk": _UsualSize(fact_letters=1200, passages=0, reply_tokens=150),
    "choice": _UsualSize(fact_letters=700, passages=0, reply_tokens=40),
    "importance": _UsualSize(fact_letters=300, passages=0, reply_tokens=15),
    "insight": _UsualSize(fact_letters=1200, passages=0, reply_tokens=80),
    "plan": _UsualSize(fact_letters=900, passages=0, reply_tokens=400),
    "intend": _UsualSize(fact_letters=1500, passages=0, reply_tokens=100),
}
_PASSAGE_LETTERS = 400
_LETTERS_A_TOKEN = 3.5
_THOUGHTS_A_DAY = 12
_SOCIAL_CALLS_A_DAY = {"talk": 15, "choice": 3, "importance": 50, "insight": 8, "plan": 3, "intend": 1}


def estimate(personas: int, minds: int, prompts: Prompts) -> str:
    """Sentences on the calls and tokens for so many model-written personas and language minds.

    They are on the high side, since they let everyone consider a detour at every check of the day.
    """
    settings = prompts.settings
    calls_by_kind = _expected_calls(personas, minds, settings)
    calls = sum(calls_by_kind.values())
    if not calls:
        return "No calls to a language model are needed."

    prompt_tokens = 0.0
    reply_tokens = 0.0
    for kind, count in calls_by_kind.items():
        prompt_tokens += count * _prompt_letters(kind, prompts) / _LETTERS_A_TOKEN
        reply_tokens += count * (_USUAL_SIZES[kind].reply_tokens + settings.reasoning_tokens)
    reasoning_a_call = EXTRA_TOKEN_STEPS[1]
    reasoning_tokens = calls * reasoning_a_call

    text = (
        f"Estimate, on the high side: {calls:,} calls to {settings.base_url}, with "
        f"{_in_round_hundreds(prompt_tokens)} prompt tokens and {_in_round_hundreds(reply_tokens)} reply "
        f"tokens. A model that cannot be told not to reason adds reply tokens: {reasoning_tokens:,} at "
        f"{reasoning_a_call:,} a call. The caps are {settings.call_cap:,} calls and "
        f"{settings.token_cap:,} tokens."
    )
    if calls > settings.call_cap or prompt_tokens + reply_tokens + reasoning_tokens > settings.token_cap:
        text += " No more than that is spent: the rules then take over."
    return text


def _expected_calls(personas: int, minds: int, settings: Settings) -> dict[str, int]:
    """The number of calls of each kind."""
    agent_days = minds * settings.days
    calls = {}
    if personas and settings.archetypes_by == LANGUAGE:
        calls["archetypes"] = 1
    calls["persona"] = personas
    if settings.detours_a_day:
        minutes_for_detours = agent_days * settings.detour_hours * 60
        calls["detour"] = round(minutes_for_detours / settings.check_every_min)
    if settings.thoughts == "all":
        calls["thought"] = agent_days * _THOUGHTS_A_DAY
    if settings.social == "on":
        for kind, calls_a_day in _SOCIAL_CALLS_A_DAY.items():
            calls[kind] = agent_days * calls_a_day
    return calls


def _prompt_letters(kind: str, prompts: Prompts) -> int:
    usual = _USUAL_SIZES[kind]
    letters = len(prompts.templates[kind]) + usual.fact_letters
    if prompts.library.is_open:
        letters += usual.passages * _PASSAGE_LETTERS
    return letters


def _in_round_hundreds(number: float) -> str:
    return f"{round(number, -2):,.0f}"
