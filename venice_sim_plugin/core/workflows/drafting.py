"""From a description to a story file: a language model drafts it, and the engine checks and rehearses it."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.files import replacing
from ..base.guard import Target, require_suffix
from ..base.text import counted, fold
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.context import RunContext
from ..config.roles import MERCHANT
from ..config.scenario import Scenario, parse_scenario
from ..config.scenario_writing import NEW_STORY
from ..config.setting_specs import OFF
from ..config.settings import DEFAULTS, Settings
from ..config.story import Story
from ..config.story_faults import find_faults
from ..config.vocabulary import RULES
from ..engine.city import NAMING_COLUMNS
from ..llm.session import LlmSession, open_session
from ..llm.story_drafts import DRAFT_FIELDS, NEIGHBOURHOOD, scenario_text
from ..runfile.in_memory import InMemoryRun
from ..tables.frames import text
from .gathering import Source, gather
from .pipeline import run_prepared
from .preparing import Prepared, prepare
from .single_questions import reply_to

_MOST_DRAFTS = 4  # the first, and its repairs
_NAMES_SHOWN = 25  # of trades, and of kinds of place
_LONGEST_DESCRIPTION = 4000  # letters


@dataclass(frozen=True)
class DraftedStory:
    """A story file that has been written. As text, it is what the user reads."""

    path: Path
    drafts: int  # how many the model made
    faults: tuple[str, ...]  # that are left in the last; none if it ran to its end in a rehearsal

    def __str__(self) -> str:
        if self.faults:
            return (
                f"After {counted(self.drafts, 'draft')}, {self.path.name} still has faults. "
                "They are listed at its top: correct them there."
            )
        repairs = f", after {counted(self.drafts - 1, 'repair')}" if self.drafts > 1 else ""
        return (
            f"{self.path.name} ran to its end in a rehearsal{repairs}. "
            "Read it, and give it as the scenario of a run."
        )


def draft_story(
    description: str,
    out: str | Path,
    *,
    data: str | Path | None = None,
    fields: Mapping[str, str] | None = None,
    settings: Settings = DEFAULTS,
    assumptions: Assumptions | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
    **inputs: Source,
) -> DraftedStory:
    """Have the model of `settings` draft a story from a description, and save it as the scenario `out`.

    Each draft is checked for unknown places, cycles and dead ends, and rehearsed with rule minds. The model
    is shown any faults, and drafts again, up to three times. `data` and any `inputs`, such as `register`,
    are as for `run`. The description is sent to the server, with the names of trades and places, but of no
    person.

    >>> print(draft_story("A baker's wife sends the boy for flour.", "flour.toml"))
    """
    path = Path(out)
    description = " ".join(description.split())
    if not description or len(description) > _LONGEST_DESCRIPTION:
        raise InputError(
            f"Describe the story in a few sentences, of at most {_LONGEST_DESCRIPTION:,} letters in all."
        )
    require_suffix(path, ".toml", "A story is kept as a TOML file")

    among_neighbours = Scenario(story=Story(neighbourhood=NEIGHBOURHOOD))
    context = RunContext(
        settings=among_neighbours.fitting(replace(settings, scenario="", grounding=OFF)),
        assumptions=assumptions or Assumptions(),
        access=access or Access(),
        feedback=feedback,
    )
    sources, context = gather(data, inputs, [Target(path, NEW_STORY)], fields or {}, context)
    quiet = replace(context, feedback=Feedback(cancelled=feedback.cancelled))
    prepared = prepare(sources, fields or {}, quiet)

    with open_session(context) as session:
        facts = {"description": description, "faults": "", **_names_to_show(prepared)}
        for number in range(1, _MOST_DRAFTS + 1):
            feedback.progress(number / (_MOST_DRAFTS + 1))
            draft = _ask(session, facts)
            story_text = scenario_text(draft, description, context.settings.model)
            faults = _faults_of(story_text, path, prepared, quiet)
            feedback.info(f"Draft {number}: {' '.join(faults) or 'no faults.'}")
            if not faults:
                break
            facts["faults"] = (
                f"Draft {number} was:\n{json.dumps(draft, ensure_ascii=False)}\n\n"
                "Correct these faults, and keep the rest:\n" + "\n".join(f"- {fault}" for fault in faults)
            )

    notes = [f"# To correct: {' '.join(fault.split())}\n" for fault in faults]
    with replacing(path, NEW_STORY) as file:
        file.write_text("".join(notes) + story_text, encoding="utf-8")
    story = DraftedStory(path=path, drafts=number, faults=tuple(faults))
    if faults:
        feedback.warn(str(story))
    return story


def _names_to_show(prepared: Prepared) -> dict[str, str]:
    """The commonest trades, and the landmarks and commonest kinds of place."""
    people, places = prepared.people, prepared.places
    trades = text(people[text(people, "role").isin(["", MERCHANT])], "trade").value_counts().index
    public = places[text(places, "access").isin(["", "public"])]
    kinds = text(public, "english").value_counts().index
    landmarks = text(public[text(public, "kind") == "landmark"], "label")
    return {
        "trades": ", ".join(filter(None, trades[:_NAMES_SHOWN])),
        "places": ", ".join(filter(None, [*landmarks[:_NAMES_SHOWN], *kinds[:_NAMES_SHOWN]])),
    }


def _ask(session: LlmSession, facts: dict[str, str]) -> dict[str, object]:
    call = session.prompts.call("story", {}, 0, facts, fields=DRAFT_FIELDS)
    return reply_to(session, call, wanted="story")


def _faults_of(story_text: str, path: Path, prepared: Prepared, context: RunContext) -> list[str]:
    """What is wrong with a draft: whatever reading it finds, or else a rehearsal."""
    place_names = {fold(name) for column in NAMING_COLUMNS for name in set(text(prepared.places, column))}
    try:
        scenario = parse_scenario(story_text, path)
        return find_faults(scenario.story, place_names) or _rehearse(scenario, prepared, context)
    except InputError as error:
        return [str(error)]


def _rehearse(scenario: Scenario, prepared: Prepared, context: RunContext) -> list[str]:
    """Run a story by the rules, with hardly anyone but its cast, and say which milestones were not done."""
    scenario = replace(scenario, story=replace(scenario.story, neighbourhood=1))
    settings = replace(context.settings, mind=RULES, personas_by=RULES, archetypes_by=RULES, days=1)
    context = replace(context, scenario=scenario, settings=scenario.fitting(settings))
    summary = run_prepared(InMemoryRun(), prepared, context, None)
    return [f"In a rehearsal, {failure}." for failure in dict.fromkeys(summary.failures)]
