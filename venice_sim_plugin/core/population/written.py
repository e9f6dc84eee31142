"""Personas written by a language model, in two rounds: first archetypes, then people who each follow one."""

from typing import Any, NamedTuple, TypeAlias

import geopandas as gpd
import pandas as pd

from ..base.chance import keyed_uniform
from ..base.feedback import Feedback
from ..base.text import clock, minutes, some
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.routine import GRID, Block, parse_routine, routine_text
from ..config.trades_and_places import Work
from ..config.vocabulary import LANGUAGE, Activity
from ..llm.calls import Call, sentences
from ..llm.prompts import ARCHETYPES, PERSONALITY_LETTERS, ROUTINE_LABELS
from ..llm.session import LlmSession
from ..register.trades import Vocabulary
from ..tables.frames import filled_with_blanks, text

# One row of the personas layer, by column.
_Cells: TypeAlias = dict[str, Any]

# The values of the column `lives_at_shop`, as the prompt words them.
_HOMES = {"yes": "at the shop", "no": "in a house apart from the shop"}
_UNKNOWN_HOME = "at an unknown address, taken to be the shop"
# The most letters that are kept of an archetype which the model writes.
_NAME_LETTERS = 60
_DESCRIPTION_LETTERS = 160
_NO_PERSONALITY = "no personality written"


class RepairedRoutine(NamedTuple):
    """A model's routine once it is valid, and what had to be done to it."""

    text: str  # empty if it could not be used
    repairs: list[str]


def write_personas(
    personas: gpd.GeoDataFrame, was_blank: pd.DataFrame, session: LlmSession, context: RunContext
) -> gpd.GeoDataFrame:
    """Have the model rewrite the cells that the rules filled. Where it fails, they stay as they are.

    `was_blank` has a row for each persona to be written, which says whether their `archetype`, `personality`
    and `routine` were blank before the rules filled them.
    """
    personas = personas.assign(
        persona_note=text(personas, "persona_note"), persona_sources=text(personas, "persona_sources")
    )
    if was_blank.empty:
        return personas

    people = filled_with_blanks(personas.loc[was_blank.index]).sort_values("agent_id").to_dict("index")
    descriptions = _built_in_archetypes(context.assumptions)
    if session.settings.archetypes_by == LANGUAGE:
        written_archetypes = _ask_for_archetypes(session, context.feedback)
        descriptions |= written_archetypes
        for index, person in people.items():
            if written_archetypes and was_blank.archetype[index]:
                chance = keyed_uniform(session.settings.seed, "archetype", person["agent_id"])
                person["archetype"] = list(written_archetypes)[int(chance * len(written_archetypes))]

    vocabulary = Vocabulary(context.assumptions.trades)
    calls = [
        _persona_call(person, descriptions, vocabulary, context.assumptions, session)
        for person in people.values()
    ]
    outcomes = session.ask(calls, context.feedback)
    for index, call, (answer, failure) in zip(people, calls, outcomes, strict=True):
        if answer is None:
            cells = {"persona_note": failure or _NO_PERSONALITY}
        else:
            cells = _written_cells(people[index], was_blank.loc[index], call, answer)
        personas.loc[index, list(cells)] = list(cells.values())

    noted_ids = personas.loc[was_blank.index].query("persona_note != ''").agent_id
    if len(noted_ids):
        context.feedback.warn(
            f"{len(noted_ids):,} personas were repaired or left to the rules ({some(list(noted_ids), 3)}). "
            "Their persona_note says how."
        )
    return personas


def repaired_routine(entries: list[Any]) -> RepairedRoutine:
    """Make a valid routine on the half-hour grid of a model's blocks. It must have some time at the shop."""
    blocks = []
    repairs = []
    for number, entry in enumerate(entries, start=1):
        as_written = _read_block(entry)
        block = _on_grid(as_written) if as_written else None
        if block is None or block.start >= block.end:
            repairs.append(f"block {number} is not one, and is left out")
            continue
        blocks.append(block)
        if block != as_written:
            repairs.append(f"block {number} is moved to {block}")

    if blocks:
        routine, further_repairs = parse_routine(routine_text(blocks))
        if any(block.label == Activity.SHOP for block in routine.daily):
            return RepairedRoutine(routine.text, [*repairs, *further_repairs])
    return RepairedRoutine("", ["the routine had no time at the shop, so the rules made one"])


def _built_in_archetypes(assumptions: Assumptions) -> dict[str, str]:
    """A description of each archetype in the assumptions, by its name."""
    return {
        name: f"Someone who {archetype.personalities[0]}"
        for name, archetype in assumptions.archetypes.items()
    }


def _ask_for_archetypes(session: LlmSession, feedback: Feedback) -> dict[str, str]:
    """A description of each archetype that the model invents, by its name. There may be none."""
    call = session.prompts.call("archetypes", {}, 0, {"count": ARCHETYPES})
    answer, failure = session.ask([call])[0]
    entries = answer.get("archetypes", []) if answer else []

    descriptions = {}
    for entry in entries[:ARCHETYPES]:
        if not isinstance(entry, dict):
            continue
        name = sentences(entry.get("name", ""), _NAME_LETTERS)
        description = sentences(entry.get("description", ""), _DESCRIPTION_LETTERS)
        if name and description:
            descriptions[name.lower()] = description

    if len(descriptions) < ARCHETYPES:
        cause = f" ({failure})" if failure else ""
        consequence = "" if descriptions else " The built-in ones are used."
        feedback.warn(
            f"The model wrote {len(descriptions)} different archetypes, not {ARCHETYPES}{cause}.{consequence}"
        )
    return descriptions


def _persona_call(
    person: _Cells,
    descriptions: dict[str, str],
    vocabulary: Vocabulary,
    assumptions: Assumptions,
    session: LlmSession,
) -> Call:
    """The question that asks for one persona. `descriptions` are those of the archetypes."""
    work = assumptions.roles.by_name.get(person.get("role", "")) or vocabulary.lookup(person["trade"])
    has_hours = work.closes and person.get("work") != Work.NONE
    facts = {
        "personality": "",
        "description": descriptions.get(person["archetype"], ""),
        "home": _HOMES.get(person.get("lives_at_shop", ""), _UNKNOWN_HOME),
        "shops": person.get("shop_count") or 1,
        "hours": f"{clock(work.opens)} to {clock(work.closes)}" if has_hours else "none",
    }
    first_trade_word = str(person.get("trade_as_recorded", "")).split(",")[0]
    words_to_look_up = [first_trade_word, person.get("parish", "")]
    return session.prompts.call("persona", person, 0, facts, words_to_look_up)


def _written_cells(
    person: _Cells, was_blank: pd.Series, call: Call, answer: dict[str, Any]
) -> dict[str, str]:
    """The cells that change with the model's answer. What the user had filled in is never replaced."""
    personality = sentences(answer["personality"], PERSONALITY_LETTERS)
    if not personality:
        return {"persona_note": _NO_PERSONALITY}
    routine = repaired_routine(answer["routine"])
    written = {"archetype": person["archetype"], "personality": personality, "routine": routine.text}
    cells = {column: value for column, value in written.items() if value and was_blank[column]}
    cells["persona_by"] = LANGUAGE
    cells["persona_sources"] = call.sources
    cells["persona_note"] = "; ".join(routine.repairs) if was_blank["routine"] else ""
    return cells


def _read_block(entry: Any) -> Block | None:
    """One entry of a model's routine, which may be anything at all; None if it is no block."""
    try:
        start = minutes(entry["start"])
        end = minutes(entry["end"])
        label = entry["label"].strip().upper().replace(" ", "_")
    except (ValueError, LookupError, TypeError, AttributeError):
        return None
    return Block(start, end, label) if label in ROUTINE_LABELS else None


def _on_grid(block: Block) -> Block:
    return Block(round(block.start / GRID) * GRID, round(block.end / GRID) * GRID, block.label)
