"""How a run's minds speak and choose. The rule mind stands beside the model, for comparison."""

import json
import re
from dataclasses import dataclass
from itertools import pairwise

import pandas as pd

from ..base.text import fold
from ..config.assumptions import Assumptions, LanguageWords
from ..config.vocabulary import NO_CHOICE
from ..runfile.reading import Run

EVERYONE = "(all)"


@dataclass(frozen=True)
class VoiceReport:
    wording: pd.DataFrame  # by mind and archetype
    choices: pd.DataFrame  # likewise
    positions: pd.DataFrame  # by an option's position in the model's prompt


def report_voice(run: Run, assumptions: Assumptions | None = None) -> VoiceReport:
    """Tables of the thoughts' variety, length and wording, and of choices by archetype and by position.

    >>> report_voice(read_run("run.gpkg")).positions
    """
    words = (assumptions or run.own_assumptions()).language
    archetype = run.table("agents").set_index("agent_id").archetype.replace("", "(none)")
    decisions = run.table("decisions").query("kind == 'detour'").reset_index(drop=True)
    decisions["archetype"] = decisions.agent_id.map(archetype)
    # A detour's thought is among the decisions already, and a trip's legs share one.
    trips = run.table("trips").query("mode != 'DETOURING'").drop_duplicates(["trip_id", "thought"])
    episodes = pd.concat([run.table("stays").query("place_kind != 'landing'"), trips])
    episodes = episodes.assign(mind=episodes.thought_by, archetype=episodes.agent_id.map(archetype))
    thoughts = pd.concat([each[["mind", "archetype", "thought"]] for each in (episodes, decisions)])
    kinds = run.table("places").set_index("place_id").kind
    return VoiceReport(
        _wording(thoughts[thoughts.thought.fillna("") != ""], words),
        _choices(decisions.assign(kind=decisions.choice.map(kinds).fillna(NO_CHOICE))),
        _positions(run, decisions),
    )


def _with_everyone(table: pd.DataFrame) -> pd.DataFrame:
    return pd.concat([table.assign(archetype=EVERYONE), table], ignore_index=True)


def _wording(thoughts: pd.DataFrame, words: LanguageWords) -> pd.DataFrame:
    rows = []
    for (mind, archetype), group in _with_everyone(thoughts).groupby(["mind", "archetype"]):
        texts = [fold(each) for each in group.thought]
        split = [re.findall(r"[\w']+", each) for each in texts]
        pairs = [pair for each in split for pair in pairwise(each)]
        rows.append(
            {"mind": mind, "archetype": archetype, "thoughts": len(texts)}
            | {"words": sum(map(len, split)) / len(texts), "distinct": len(set(texts)) / len(texts)}
            | {"distinct_pairs": len(set(pairs)) / max(1, len(pairs))}
            | {
                name: sum(bool(kind.search(each)) for each in texts) / len(texts)
                for name, kind in words.voice.items()
            }
        )
    return pd.DataFrame(rows)


def _choices(decisions: pd.DataFrame) -> pd.DataFrame:
    """The share of questions answered with each kind of place."""
    table = _with_everyone(decisions)
    counts = pd.crosstab([table.mind, table.archetype], table.kind).rename_axis(columns=None)
    shares = counts.div(counts.sum(axis=1), axis=0)
    shares.insert(0, "questions", counts.sum(axis=1))
    return shares.reset_index()


def _positions(run: Run, decisions: pd.DataFrame) -> pd.DataFrame:
    """Options are shuffled, so a model that ignored their order would come near `expected`."""
    rows = []
    if "calls" in run.tables:
        shown = run.table("calls").query("kind == 'detour'")[["agent_id", "time_s", "options"]]
        chosen = decisions[(decisions.mind == "language") & (decisions.note == "")].drop(columns="options")
        for row in chosen.merge(shown).itertuples():
            options = json.loads(row.options)
            rows += [(n, 1, each == row.choice, 1 / len(options)) for n, each in enumerate(options, 1)]
    table = pd.DataFrame(rows, columns=["position", "offered", "chosen", "expected"])
    return table.groupby("position", as_index=False).sum()
