"""Puts a question to one person of a run, at one moment. The run is not changed."""

from dataclasses import dataclass, replace

import pandas as pd

from ..analysis.recollection import memories_at, require_social
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.text import day_and_time
from ..config.access import Access
from ..config.assumptions import Assumptions
from ..config.settings import Settings
from ..config.social_habits import SocialHabits
from ..llm.calls import LANGUAGE
from ..llm.embeddings import Embedder
from ..llm.prompts import ANSWER_LETTERS
from ..llm.session import asking
from ..runfile.reading import Run
from ..social.memory import Lexicon, Memory, best, listed, scores
from ..social.recall import relevance_of
from .single_questions import afresh, answer_to

_QUOTED = 3
_COLUMNS = ["memory_id", "time_s", "kind", "text", "recency", "importance", "relevance"]


@dataclass(frozen=True)
class Interview:
    """`memories` are those used, the best first, with their three scores from 0 to 1."""

    answer: str
    memories: pd.DataFrame
    mind: str
    relevance_by: str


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
    """The rules quote the person's memories. If `settings` name a language mind, its model words the answer.

    >>> interview(read_run("news.gpkg"), "M-X-00085", 20 * 3600, "Have you heard any news?").answer
    """
    require_social(run)
    if not (people := run.rows("agents", "agent_id = ?", agent_id)) or not 0 <= seconds <= run.duration_s:
        raise InputError(f"The run has no agent {agent_id} at second {seconds:,}. Check the id and the time.")
    if not (question := " ".join(question.split())):
        raise InputError("The question is empty. Type one.")
    assumptions = Assumptions(texts=run.assumptions | (assumptions.replaced if assumptions else {}))
    settings, habits = (
        replace(settings or Settings(), start=run.settings.start, grounding="off"),
        assumptions.social,
    )
    memories, lexicon = memories_at(run, agent_id, seconds), Lexicon(habits.common)
    with asking(afresh(access), settings, assumptions, feedback) as asker:
        if embedder := Embedder(asker) if settings.mind == LANGUAGE and memories else None:
            embedder.learn([question, *(each.text for each in memories)], seconds)
        relevance, measure = relevance_of(memories, question, lexicon, embedder)
        parts = scores(memories, relevance, seconds, habits.decay) if memories else None
        order = [] if parts is None else best(parts, habits.recalled)
        used = [memories[n] for n in order]
        if settings.mind == LANGUAGE:
            facts = {
                "question": question,
                "memories": listed(used, "You remember:") or "You remember nothing.",
            }
            answer = answer_to(
                asker, asker.prompts.call("interview", people[0], seconds, facts), ANSWER_LETTERS
            )
        else:
            answer = _by_rule(used, [relevance[n] for n in order], people[0], habits)
    rows = [
        (m.number, m.time_s, m.kind, m.text, *parts[:, n])
        for n, m in zip(order, used, strict=True)
        if parts is not None
    ]
    return Interview(answer, pd.DataFrame(rows, columns=_COLUMNS), settings.mind, measure)


def _by_rule(
    memories: list[Memory], relevance: list[float], person: dict[str, str], habits: SocialHabits
) -> str:
    bearing = [each for each, score in zip(memories, relevance, strict=True) if score > 0]
    quotes = " ".join(f"{m.text} ({day_and_time(m.time_s)})" for m in (bearing or memories)[:_QUOTED])
    return (
        quotes
        if bearing
        else habits.line("ignorance", 0, name=person["name"], trade=person["trade"])
        + f" {habits.line('instead', 0)} {quotes}" * bool(quotes)
    )
