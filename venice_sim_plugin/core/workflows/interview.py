"""Puts a question to one person of a run, at one moment. The run is not changed."""

import json
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import pandas as pd

from ..analysis.recollection import memories_at, require_social
from ..analysis.rule_answers import answer_by_rules
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.interview_wording import InterviewWording
from ..config.setting_specs import OFF
from ..config.settings import Settings
from ..config.social_habits import SocialHabits
from ..config.vocabulary import LANGUAGE
from ..llm.embeddings import Embedder
from ..llm.prompts import ANSWER_LETTERS
from ..llm.session import LlmSession, open_session
from ..runfile.reading import Run
from ..social.memory import Lexicon, Memory, best, listed, scores
from ..social.recall import relevance_of
from .single_questions import answer_to, context_for_a_question

_COLUMNS = ["memory_id", "time_s", "kind", "text", "recency", "importance", "relevance"]


@dataclass(frozen=True)
class Interview:
    """A person's answer. `memories` are those used, the best first, with their three scores from 0 to 1."""

    answer: str
    memories: pd.DataFrame
    mind: str  # which worded the answer
    relevance_by: str  # words or embeddings


class _Recalled(NamedTuple):
    """A memory that a question brings to mind."""

    memory: Memory
    scores: list[float]  # its recency, importance and relevance, each scaled from 0 to 1


def interview(
    run: Run,
    agent_id: str,
    seconds: int,
    question: str,
    *,
    settings: Settings | None = None,
    assumptions: Assumptions | None = None,
    access: Access | None = None,
    feedback: Feedback = SILENT,
) -> Interview:
    """Answer from the person's memories: by the rules or, if `settings` name a language mind, by its model.

    >>> interview(read_run("news.gpkg"), "M-X-00085", 20 * 3600, "Have you heard any news?").answer
    """
    require_social(run)
    people = run.rows("agents", "agent_id = ?", agent_id)
    if not people or not 0 <= seconds <= run.duration_s:
        raise InputError(f"The run has no agent {agent_id} at second {seconds:,}. Check the id and the time.")
    person = people[0]
    question = " ".join(question.split())
    if not question:
        raise InputError("The question is empty. Type one.")

    users_files = assumptions.replaced if assumptions else {}
    assumptions = Assumptions(texts=run.assumptions | users_files, starts_from=run.starts_from)
    settings = replace(settings or Settings(), start=run.settings.start, grounding=OFF)
    memories = memories_at(run, agent_id, seconds)
    with open_session(context_for_a_question(settings, assumptions, access, feedback)) as session:
        recalled, relevance_by = _recall(memories, question, seconds, assumptions.social, session)
        if settings.mind == LANGUAGE:
            recalled = recalled[: assumptions.social.recalled]
            answer = _answer_by_model(recalled, person, question, seconds, session)
        else:
            wording = _wording(json.loads(run.info["own_assumptions"]) | users_files, run.starts_from)
            answer, used = answer_by_rules(run, person, seconds, question, wording, assumptions.social)
            numbers = {memory["memory_id"] for memory in used}
            recalled = [item for item in recalled if item.memory.number in numbers]

    rows = [(memory.number, memory.time_s, memory.kind, memory.text, *scaled) for memory, scaled in recalled]
    return Interview(answer, pd.DataFrame(rows, columns=_COLUMNS), settings.mind, relevance_by)


def _wording(users_files: dict[str, str], starts_from: str) -> InterviewWording:
    """Today's interview.toml, unless the user has replaced it. An interview is no part of its run."""
    users_text = {name: text for name, text in users_files.items() if name == "interview.toml"}
    wording = Assumptions(texts=users_text, starts_from=starts_from).inner_life.interview
    wording = wording or Assumptions(starts_from=starts_from).inner_life.interview
    if wording is None:
        raise InputError("The built-in file interview.toml is empty. Install the plugin again.")
    return wording


def _recall(
    memories: list[Memory], question: str, time_s: int, habits: SocialHabits, session: LlmSession
) -> tuple[list[_Recalled], str]:
    """All the memories, those that the question brings to mind first, and how relevance was measured."""
    embedder = None
    if session.settings.mind == LANGUAGE and memories:
        embedder = Embedder(session)
        embedder.learn([question, *(memory.text for memory in memories)], time_s)
    relevance, relevance_by = relevance_of(memories, question, Lexicon(habits.common), embedder)
    if not memories:
        return [], relevance_by
    scaled = scores(memories, relevance, time_s, habits.decay)
    recalled = [
        _Recalled(memories[index], scaled[:, index].tolist()) for index in best(scaled, len(memories))
    ]
    return recalled, relevance_by


def _answer_by_model(
    recalled: list[_Recalled], person: dict[str, Any], question: str, time_s: int, session: LlmSession
) -> str:
    memories = listed([item.memory for item in recalled], "You remember:")
    facts = {"question": question, "memories": memories or "You remember nothing."}
    return answer_to(session, session.prompts.call("interview", person, time_s, facts), ANSWER_LETTERS)
