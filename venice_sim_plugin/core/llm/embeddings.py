"""Texts as vectors, from the server. They are recorded like any answer, so that a run replays."""

import json
from base64 import b64decode
from collections.abc import Iterable, Sequence

import numpy as np

from .calls import EMBEDDING, Call, object_of
from .session import LlmSession

_AT_ONCE = 64


class Embedder:
    """After a failure it asks no more, and words are compared instead."""

    def __init__(self, session: LlmSession) -> None:
        self._session, self._working = session, bool(session.settings.embedding_model)
        self._vectors: dict[str, np.ndarray] = {}

    def learn(self, texts: Iterable[str], time_s: int) -> None:
        new = [each for each in dict.fromkeys(texts) if each not in self._vectors] if self._working else []
        settings, schema = self._session.settings, object_of(vectors={"type": "array"})
        for start in range(0, len(new), _AT_ONCE):
            batch = new[start : start + _AT_ONCE]
            call = Call(EMBEDDING, "", time_s, settings.embedding_model, 0, 0, json.dumps(batch), schema, 0)
            answer, _ = self._session.ask([call])[0]
            vectors = [np.frombuffer(b64decode(each), np.int8) for each in (answer or {}).get("vectors", ())]
            sizes = {len(each) for each in (*vectors, *list(self._vectors.values())[:1])}
            if len(vectors) != len(batch) or len(sizes) > 1:
                self._working = False
                return
            self._vectors.update(zip(batch, vectors, strict=True))

    def cosines(self, query: str, texts: Sequence[str]) -> list[float]:
        if not self._working:
            return []
        vectors = np.array([self._vectors[each] for each in (query, *texts)], float)
        lengths = np.linalg.norm(vectors, axis=1).clip(1)
        return list((vectors[1:] @ vectors[0] / lengths[1:] / lengths[0]).tolist())
