"""Brings memories to mind, which refreshes them, and records that it did."""

from collections.abc import Callable, Sequence
from typing import NamedTuple

from ..base.text import join_ids
from ..config.social_habits import SocialHabits
from ..llm.embeddings import Embedder
from ..runfile.social_rows import Recall
from .character import Character
from .memory import Lexicon, Memory, best, scores

BY_WORDS, BY_EMBEDDINGS = "words", "embeddings"


class Recaller:
    def __init__(
        self, habits: SocialHabits, embedder: Embedder | None, note: Callable[[NamedTuple], None]
    ) -> None:
        self._decay, self._embedder, self._note = habits.decay, embedder, note
        self.lexicon = Lexicon(habits.common)

    def recall(self, wishes: Sequence[tuple[Character, str]], time_s: int, count: int) -> list[list[Memory]]:
        if self._embedder:
            texts = (
                text
                for who, query in wishes
                if who.by_model and who.memories
                for text in (query, *(each.text for each in who.memories))
            )
            self._embedder.learn(texts, time_s)
        return [self._recall(who, query, time_s, count) if who.memories else [] for who, query in wishes]

    def _recall(self, who: Character, query: str, time_s: int, count: int) -> list[Memory]:
        relevance, measure = relevance_of(
            who.memories, query, self.lexicon, self._embedder if who.by_model else None
        )
        found = [who.memories[n] for n in best(scores(who.memories, relevance, time_s, self._decay), count)]
        for each in found:
            each.recalled_s = time_s
        self._note(
            Recall(who.person.agent_id, time_s, query, join_ids(str(each.number) for each in found), measure)
        )
        return found


def relevance_of(
    memories: Sequence[Memory], query: str, lexicon: Lexicon, embedder: Embedder | None
) -> tuple[Sequence[float], str]:
    if embedder and (cosines := embedder.cosines(query, [each.text for each in memories])):
        return cosines, BY_EMBEDDINGS
    return lexicon.relevance(query, memories), BY_WORDS
