"""How a run's minds speak and choose. The rule mind stands beside any other, for comparison."""

import json
import re
from dataclasses import dataclass
from itertools import pairwise

import pandas as pd

from ..base.text import fold
from ..config.assumptions import Assumptions
from ..config.language_words import LanguageWords
from ..config.vocabulary import LANGUAGE, NO_CHOICE, RULES, Mode
from ..engine.place_kinds import LANDING_KIND
from ..runfile.reading import Run

_ALL_ARCHETYPES = "(all)"
_NO_ARCHETYPE = "(none)"
_WORD = re.compile(r"[\w']+")


@dataclass(frozen=True)
class VoiceReport:
    """Three tables on a run's thoughts and choices."""

    wording: pd.DataFrame  # the thoughts' length, variety and words, by mind and archetype
    choices: pd.DataFrame  # the share of questions answered with each kind of place, likewise
    positions: pd.DataFrame  # how often a model chose the option at each position in its prompt


def report_voice(run: Run, assumptions: Assumptions | None = None) -> VoiceReport:
    """Measure the variety, length and wording of a `run`'s thoughts, and how its minds choose.

    The lists of devout and poetic words are those of the `assumptions`; by default, the run's own.

    >>> report_voice(read_run("run.gpkg")).positions
    """
    word_lists = (assumptions or run.own_assumptions()).language
    archetypes = run.table("agents").set_index("agent_id").archetype.replace("", _NO_ARCHETYPE)
    decisions = run.table("decisions")
    decisions = decisions[decisions.kind == "detour"].reset_index(drop=True)
    decisions["archetype"] = decisions.agent_id.map(archetypes)
    return VoiceReport(
        wording=_wording(_thoughts(run, decisions, archetypes), word_lists),
        choices=_choices(decisions, _skipped(run, archetypes), run.table("places")),
        positions=_positions(run, decisions),
    )


def _thoughts(run: Run, decisions: pd.DataFrame, archetypes: pd.Series) -> pd.DataFrame:
    """Each thought of the run once, with its `mind` and the thinker's `archetype`."""
    stays = run.table("stays")
    stays = stays[stays.place_kind != LANDING_KIND]
    # A detour's thought is among the decisions already, and a trip's legs share one.
    legs = run.table("trips")
    legs = legs[legs["mode"] != Mode.DETOURING].drop_duplicates(["trip_id", "thought"])
    events = pd.concat([stays, legs])
    events = events.assign(mind=events.thought_by, archetype=events.agent_id.map(archetypes))

    columns = ["mind", "archetype", "thought"]
    thoughts = pd.concat([events[columns], decisions[columns]])
    return thoughts[thoughts.thought.fillna("") != ""]


def _with_all_archetypes(table: pd.DataFrame) -> pd.DataFrame:
    """Each row twice, once under the archetype "(all)", so that grouping by archetype also gives a total."""
    return pd.concat([table.assign(archetype=_ALL_ARCHETYPES), table], ignore_index=True)


def _wording(thoughts: pd.DataFrame, word_lists: LanguageWords) -> pd.DataFrame:
    """A row of figures on the thoughts of each mind and archetype."""
    rows = []
    for (mind, archetype), group in _with_all_archetypes(thoughts).groupby(["mind", "archetype"]):
        texts = [fold(thought) for thought in group.thought]
        word_count = 0
        word_pairs: list[tuple[str, str]] = []
        for text in texts:
            words = _WORD.findall(text)
            word_count += len(words)
            word_pairs.extend(pairwise(words))

        row = {
            "mind": mind,
            "archetype": archetype,
            "thoughts": len(texts),
            "words": word_count / len(texts),
            "distinct": len(set(texts)) / len(texts),
            "distinct_pairs": len(set(word_pairs)) / max(1, len(word_pairs)),
        }
        for tone, pattern in word_lists.voice.items():  # a tone is devout or poetic
            texts_in_tone = [text for text in texts if pattern.search(text)]
            row[tone] = len(texts_in_tone) / len(texts)
        rows.append(row)
    return pd.DataFrame(rows)


def _skipped(run: Run, archetypes: pd.Series) -> pd.DataFrame:
    """The checks that were skipped, as the answers that they stand for: the rules' "none", so many times."""
    if "skipped_checks" not in run.tables:
        return pd.DataFrame()
    skipped = run.table("skipped_checks")
    archetype = skipped.agent_id.map(archetypes)
    return pd.DataFrame({"mind": RULES, "archetype": archetype, "kind": NO_CHOICE, "times": skipped.checks})


def _choices(decisions: pd.DataFrame, skipped: pd.DataFrame, places: pd.DataFrame) -> pd.DataFrame:
    """For each mind and archetype, its questions, and the share answered with each kind of place."""
    kind_chosen = decisions.choice.map(places.set_index("place_id").kind).fillna(NO_CHOICE)
    answers = decisions[["mind", "archetype"]].assign(kind=kind_chosen, times=1)
    if len(skipped):
        answers = pd.concat([answers, skipped], ignore_index=True)
    times = _with_all_archetypes(answers).groupby(["mind", "archetype", "kind"]).times.sum()
    counts = times.unstack(fill_value=0).rename_axis(columns=None)
    questions = counts.sum(axis=1)
    shares = counts.div(questions, axis=0)
    shares.insert(0, "questions", questions)
    return shares.reset_index()


def _positions(run: Run, decisions: pd.DataFrame) -> pd.DataFrame:
    """How often each position in a model's list of options was `offered`, and how often `chosen`.

    Options are shuffled, so a model that ignored their order would come near `expected`.
    """
    rows = []
    if "calls" in run.tables:
        calls = run.table("calls")
        prompts = calls.loc[calls.kind == "detour", ["agent_id", "time_s", "options"]]
        is_models_choice = (decisions.mind == LANGUAGE) & (decisions.note == "")
        # The options are taken from the call, which has them in the order in which the model saw them.
        answers = decisions[is_models_choice].drop(columns="options").merge(prompts)
        for answer in answers.itertuples():
            options = json.loads(answer.options)
            for position, option in enumerate(options, start=1):
                rows.append(
                    {
                        "position": position,
                        "offered": 1,
                        "chosen": option == answer.choice,
                        "expected": 1 / len(options),
                    }
                )
    table = pd.DataFrame(rows, columns=["position", "offered", "chosen", "expected"])
    return table.groupby("position", as_index=False).sum()
