"""Compares texts by their meaning, through their *embeddings*.

An embedding is a list of numbers, a vector, that a server gives for a text. Texts of like meaning get vectors
that point the same way. They are recorded like any answer, so that a run can be repeated.
"""

import json
from base64 import b64decode
from collections.abc import Iterable, Sequence

import numpy as np

from .calls import EMBEDDING, Call, object_of
from .session import LlmSession

_TEXTS_IN_A_CALL = 64


class Embedder:
    """Fetches and keeps the vectors of texts. After a failure it asks no more, and words are compared."""

    def __init__(self, session: LlmSession) -> None:
        self._session = session
        self._is_working = bool(session.settings.embedding_model)
        self._vectors: dict[str, np.ndarray] = {}  # by text

    def learn(self, texts: Iterable[str], time_s: int) -> None:
        """Fetch the vectors of those texts that are new."""
        if not self._is_working:
            return
        new_texts = [text for text in dict.fromkeys(texts) if text not in self._vectors]
        for start in range(0, len(new_texts), _TEXTS_IN_A_CALL):
            batch = new_texts[start : start + _TEXTS_IN_A_CALL]
            vectors = self._fetch(batch, time_s)
            if len(vectors) != len(batch) or not self._are_comparable(vectors):
                self._is_working = False
                return
            self._vectors.update(zip(batch, vectors, strict=True))

    def cosines(self, query: str, texts: Sequence[str]) -> list[float]:
        """How like the query each text is: the cosine of the angle between their vectors, at most 1.

        All of them must have been learnt. The list is empty if no embeddings are to be had.
        """
        if not self._is_working:
            return []
        vectors = np.array([self._vectors[text] for text in (query, *texts)], float)  # the query's is first
        lengths = np.linalg.norm(vectors, axis=1).clip(min=1)  # so that none is zero
        dot_products = vectors[1:] @ vectors[0]
        return list((dot_products / lengths[1:] / lengths[0]).tolist())

    def _fetch(self, texts: list[str], time_s: int) -> list[np.ndarray]:
        call = Call(
            kind=EMBEDDING,
            agent_id="",
            time_s=time_s,
            model=self._session.settings.embedding_model,
            temperature=0,
            seed=0,
            prompt=json.dumps(texts),
            schema=object_of(vectors={"type": "array"}),
            reply_tokens=0,
        )
        answer = self._session.ask([call])[0].answer
        if not answer:
            return []
        return [np.frombuffer(b64decode(packed), np.int8) for packed in answer["vectors"]]

    def _are_comparable(self, vectors: list[np.ndarray]) -> bool:
        """Whether new vectors all have the same size, and that of the earlier ones."""
        sizes = {len(vector) for vector in vectors}
        if self._vectors:
            an_earlier_vector = next(iter(self._vectors.values()))
            sizes.add(len(an_earlier_vector))
        return len(sizes) <= 1
