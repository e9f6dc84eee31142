"""What a job will cost, before anything is asked."""

from .calls import ROOMS
from .prompts import Prompts

_LETTERS_A_TOKEN = 3.5
_THOUGHTS_A_DAY = 12
# For each kind of call: the letters of the facts filled in, the passages, and the tokens of a reply.
_USUAL = {
    "archetypes": (0, 0, 600),
    "persona": (250, 2, 300),
    "detour": (550, 2, 50),
    "thought": (200, 1, 40),
    "talk": (1200, 0, 150),
    "choice": (700, 0, 40),
    "importance": (300, 0, 15),
    "insight": (1200, 0, 80),
    "plan": (900, 0, 400),
}
_PASSAGE_LETTERS = 400
_SOCIAL_A_DAY = {"talk": 15, "choice": 3, "importance": 50, "insight": 8, "plan": 3}


def estimate(personas: int, minds: int, prompts: Prompts) -> str:
    """On the high side: it lets everyone consider a detour at every check of the day."""
    settings = prompts.settings
    hours, days = settings.detour_hours, minds * settings.days
    counts = {
        "archetypes": int(bool(personas) and settings.archetypes_by == "language"),
        "persona": personas,
        "detour": round(days * hours * 60 / settings.check_every_min) * bool(settings.detours_a_day),
        "thought": days * _THOUGHTS_A_DAY * (settings.thoughts == "all"),
    }
    counts |= {kind: days * count * (settings.social == "on") for kind, count in _SOCIAL_A_DAY.items()}
    if not (calls := sum(counts.values())):
        return "No calls to a language model are needed."
    asked = replied = 0.0
    for kind, count in counts.items():
        letters, passages, reply = _USUAL[kind]
        letters += len(prompts.templates[kind]) + passages * _PASSAGE_LETTERS * bool(prompts.library)
        asked += count * letters / _LETTERS_A_TOKEN
        replied += count * (reply + settings.reasoning_tokens)
    reasoning = calls * ROOMS[1]
    text = (
        f"Estimate, on the high side: {calls:,} calls to {settings.base_url}, with {round(asked, -2):,.0f} "
        f"prompt tokens and {round(replied, -2):,.0f} reply tokens. A model that cannot be told not to "
        f"reason adds reply tokens: {reasoning:,} at {ROOMS[1]:,} a call. The caps are "
        f"{settings.call_cap:,} calls and {settings.token_cap:,} tokens."
    )
    if calls > settings.call_cap or asked + replied + reasoning > settings.token_cap:
        text += " No more than that is spent: the rules then take over."
    return text
