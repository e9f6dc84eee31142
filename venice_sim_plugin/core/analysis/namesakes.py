"""The pairs of rows that a historian may rule on: someone's namesakes, and a run's doubtful links."""

from collections import defaultdict
from collections.abc import Collection
from typing import NamedTuple

import pandas as pd
from networkx.utils import UnionFind

from ..base.text import fold, split_ids, tokens
from ..register.trades import Vocabulary
from ..runfile.reading import Run
from ..tables.frames import texts

_LEAST_DOUBT = 0.25  # of a pair that is worth a look without being searched for


class Side(NamedTuple):
    """One row of a pair, in the register's words. Runs of release 0.1.0 kept no address or rent."""

    row: str  # its id
    tenant: str
    trade: str
    function: str
    address: str
    parish: str
    rent: str


class Pair(NamedTuple):
    """Two rows that bear one name, or two spellings of it."""

    first: Side
    second: Side
    metres: float
    score: float
    joined: bool  # whether the run took them for one person
    verdict: str  # that the run was given
    why: str  # it joined them, or did not
    line: bytes  # from one to the other, as WKB

    @property
    def doubt(self) -> float:
        """From 0 to 1, how much the score speaks against what the run made of the pair."""
        return 1 - self.score if self.joined else self.score


class Namesakes:
    """A run's links and spellings, cut down to one pair for each question that they raise.

    Of the links between two people, that is the best. Of those within one, it is the few that hold them
    together.
    """

    def __init__(self, run: Run) -> None:
        pairs = []
        for name in ("links", "variants"):
            if name in run.tables:
                pairs += _pairs_in(run.plain_table(name, with_shapes=True))
        self._vocabulary = Vocabulary(run.own_assumptions().trades)
        self._rows_of_run = {
            row_id
            for agent in run.query("SELECT source_rows FROM agents")
            for row_id in split_ids(agent["source_rows"] or "")
        }
        self._person_of = UnionFind()  # `self._person_of[row]` is one row that stands for all of a person's
        self._pairs = self._one_for_each_question(pairs)
        self._trade_words: dict[str, dict[str, None]] = defaultdict(dict)  # of each person, in order
        for side in {side.row: side for pair in pairs for side in (pair.first, pair.second)}.values():
            self._trade_words[self._person_of[side.row]] |= dict.fromkeys(tokens(side.trade))

    def _one_for_each_question(self, pairs: list[Pair]) -> list[Pair]:
        best_first = sorted(pairs, key=lambda pair: (not pair.verdict, -pair.score, pair.metres))
        holding_together = []
        for pair in best_first:
            if pair.joined and self._person_of[pair.first.row] != self._person_of[pair.second.row]:
                self._person_of.union(pair.first.row, pair.second.row)
                holding_together.append(pair)
        between_people: dict[frozenset[str], Pair] = {}
        for pair in best_first:
            people = frozenset(self._person_of[side.row] for side in (pair.first, pair.second))
            if len(people) == 2:
                between_people.setdefault(people, pair)
        return [*between_people.values(), *holding_together]

    def of(self, row_ids: Collection[str]) -> list[Pair]:
        """The pairs of the person who has these rows, with theirs first: namesakes, and then their own."""
        pairs = []
        for pair in self._pairs:
            if pair.first.row in row_ids:
                pairs.append(pair)
            elif pair.second.row in row_ids:
                pairs.append(pair._replace(first=pair.second, second=pair.first))
        return pairs

    def doubtful(self, name: str = "") -> list[Pair]:
        """The pairs of the run's people that have no verdict, with the likeliest mistake first.

        Given a `name`, they are all those that bear it, however sure the rules were.
        """
        words = fold(name).split()
        pairs = []
        for pair in self._pairs:
            if pair.verdict or self._rows_of_run.isdisjoint((pair.first.row, pair.second.row)):
                continue
            if words:
                names = [fold(pair.first.tenant), fold(pair.second.tenant)]
                is_wanted = any(all(word in tenant for word in words) for tenant in names)
            else:
                is_wanted = pair.doubt >= _LEAST_DOUBT
            if is_wanted:
                pairs.append(pair)
        return sorted(pairs, key=lambda pair: -pair.doubt)

    def trades_of(self, side: Side) -> str:
        """A row's trades, such as "sartor (tailor)"; if it has none, those of the rows joined to it."""
        trades = []
        for word in tokens(side.trade) or self._trade_words[self._person_of[side.row]]:
            english = self._vocabulary.lookup(word).english
            trades.append(english if english == word.lower() else f"{word.lower()} ({english})")
        return ", ".join(trades)


def _pairs_in(links: pd.DataFrame) -> list[Pair]:
    sides = [map(Side, *(texts(links, f"{name}_{end}") for name in Side._fields)) for end in "ab"]
    numbers = [links[name].tolist() for name in ("metres", "score", "joined")]
    words = [texts(links, name) for name in ("verdict", "why")]
    return list(map(Pair, *sides, *numbers, *words, links.wkb.tolist()))
