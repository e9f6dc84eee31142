"""Brings memories to mind, which refreshes them, and records that it did."""

from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from ..base.text import join_ids
from ..config.social_habits import SocialHabits
from ..llm.embeddings import Embedder
from ..runfile.social_rows import Recall
from .agent import SocialAgent
from .memory import Lexicon, Memory, best, listed, scores

# How relevance was measured, as the table `recalls` says it.
BY_WORDS = "words"
BY_EMBEDDINGS = "embeddings"

YOU_REMEMBER = "You remember:"  # the usual heading of the memories in a prompt
MEMORIES_IN_A_PROMPT = 5


class Cue(NamedTuple):
    """A text for which one agent searches their memory."""

    agent: SocialAgent
    query: str
    among: list[Memory] | None = None  # the only memories to search, if not all


class Recaller:
    """Retrieves agents' memories. The `embedder`, if there is one, serves those with a language mind."""

    def __init__(
        self, habits: SocialHabits, embedder: Embedder | None, note: Callable[[NamedTuple], None]
    ) -> None:
        self._decay = habits.decay
        self._lexicon = Lexicon(habits.common)
        self._embedder = embedder
        self._note = note

    def recall(self, cues: Sequence[Cue], time_s: int, count: int) -> list[list[Memory]]:
        """Return, for each cue, up to `count` memories that it brings to mind, the best first."""
        if self._embedder:
            self._embedder.learn(_texts_to_embed(cues), time_s)
        return [self._recall_one(cue, time_s, count) for cue in cues]

    def recall_for_prompts(self, cues: Sequence[Cue], time_s: int, heading: str = YOU_REMEMBER) -> list[str]:
        """Return, for each cue, the few best memories as a list that a prompt can quote."""
        return [listed(memories, heading) for memories in self.recall(cues, time_s, MEMORIES_IN_A_PROMPT)]

    def _recall_one(self, cue: Cue, time_s: int, count: int) -> list[Memory]:
        memories = cue.agent.inner.memories if cue.among is None else cue.among
        if not memories:
            return []
        embedder = self._embedder if cue.agent.has_language_mind else None
        relevance, relevance_by = relevance_of(memories, cue.query, self._lexicon, embedder)
        memory_scores = scores(memories, relevance, time_s, self._decay)
        recalled = [memories[index] for index in best(memory_scores, count)]
        for memory in recalled:
            memory.recalled_s = time_s
        self._note(
            Recall(
                agent_id=cue.agent.agent_id,
                time_s=time_s,
                query=cue.query,
                memory_ids=join_ids(str(memory.number) for memory in recalled),
                relevance_by=relevance_by,
            )
        )
        return recalled


def _texts_to_embed(cues: Sequence[Cue]) -> Iterator[str]:
    """Yield the queries and memories of those with a language mind, to be sent to the server together."""
    for agent, query, _among in cues:
        if agent.has_language_mind and agent.inner.memories:
            yield query
            for memory in agent.inner.memories:
                yield memory.text


def relevance_of(
    memories: Sequence[Memory], query: str, lexicon: Lexicon, embedder: Embedder | None
) -> tuple[Sequence[float], str]:
    """Return each memory's relevance to a query, and how it was measured.

    Embeddings are used if there is an embedder and it works. Otherwise words are compared.
    """
    if embedder:
        cosines = embedder.cosines(query, [memory.text for memory in memories])
        if cosines:
            return cosines, BY_EMBEDDINGS
    return lexicon.relevance(query, memories), BY_WORDS
