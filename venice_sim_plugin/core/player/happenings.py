"""What happens in the page: stays and legs, voyages, conversations and purchases.

A sample keeps each voyage and conversation in which anyone of it takes part, so no day has a hole in it.
"""

import numpy as np

from ..analysis.event_words import doing_with_place, notes_on_thought
from ..analysis.playback import Day, Playback
from ..analysis.rows import Row
from ..base.feedback import Feedback
from ..base.text import split_ids
from ..runfile.reading import Run
from .packing import Json, pack_column, pack_paths, pack_rising
from .people import Roster, in_english
from .shapes import drawn_rows, path_of
from .symbols import Style
from .withholding import Quoting

_EVENTS_BETWEEN_REPORTS = 2_000


def events(playback: Playback, whole_run: Day, quoting: Quoting, feedback: Feedback) -> Json:
    """Everyone's stays and legs, in order of person and time. Each lasts until that person's next."""
    doings, thoughts, notes = [], [], []
    rows = range(len(whole_run.moving))
    for row in rows:
        if row % _EVENTS_BETWEEN_REPORTS == 0:
            feedback.progress(row / len(rows))
        event = whole_run.event(row)
        event["doing"] = quoting.text(event["doing"])
        event["place"] = quoting.place(event["place_id"], event["place"])
        event["doing"] = playback.doing_in(event)
        doings.append(doing_with_place(event))
        thoughts.append(quoting.speech(event["thought"]))
        notes.append(quoting.text("; ".join(notes_on_thought(event, in_english))))
    return {
        "counts": np.bincount(whole_run.columns["agent"]).tolist(),
        "start": pack_rising(whole_run.columns["start_s"]),
        "state": pack_column(whole_run.columns["state"]),
        "doing": pack_column(doings),
        "thought": pack_column(thoughts),
        "note": pack_column(notes),
        "paths": pack_paths([whole_run.paths.whole(row) for row in rows]),
    }


def voyages(run: Run, roster: Roster) -> Json:
    """The legs that boats make, in order of time. After one, a boat may lie `moored` for a time."""
    rows = drawn_rows(run, "voyages")
    rows = [row for row in rows if roster.shows_any(row["agent_id"], *split_ids(row["aboard"]))]
    rows.sort(key=lambda row: row["start_s"])
    style = Style("voyages", is_venetian=run.is_venetian)
    return _spells(rows, style) | {
        "kind": style.classes_of("kind", [row["kind"] for row in rows]),
        "moored": [int(row["moored_until_s"] or row["end_s"]) - row["end_s"] for row in rows],
        "boatman": [roster.number(row["agent_id"]) for row in rows],
        "aboard": [list(map(roster.number, split_ids(row["aboard"]))) for row in rows],
    }


def conversations(run: Run, roster: Roster, quoting: Quoting) -> Json:
    """The talks and refusals, in order of time."""
    rows = [
        row for row in drawn_rows(run, "conversations") if roster.shows_any(row["agent_a"], row["agent_b"])
    ]
    rows.sort(key=lambda row: row["start_s"])
    style = Style("conversations")
    return _spells(rows, style) | {
        "outcome": style.classes_of("outcome", [row["outcome"] for row in rows]),
        "pair": [[roster.number(row["agent_a"]), roster.number(row["agent_b"])] for row in rows],
        "text": pack_column(quoting.conversation(row["text"]) for row in rows),
    }


def _spells(rows: list[Row], style: Style) -> Json:
    """What voyages and conversations both have: a legend, a time and a path."""
    return {
        "classes": style.classes(),
        "start": pack_rising([row["start_s"] for row in rows]),
        "lasts": [row["end_s"] - row["start_s"] for row in rows],
        "paths": pack_paths([path_of(row["shape"]) for row in rows]),
    }


def purchases(run: Run, roster: Roster, quoting: Quoting) -> Json:
    """The purchases of known goods, in order of time."""
    rows = []
    if run.has_column("purchases", "goods"):
        rows = run.rows("purchases", "goods != '' ORDER BY time_s, fid")
    rows = [row for row in rows if roster.shows_any(row["customer_id"])]
    return {
        "time": pack_rising([row["time_s"] for row in rows]),
        "customer": [roster.number(row["customer_id"]) for row in rows],
        "keeper": [roster.number(row["keeper_id"]) for row in rows],
        "goods": pack_column(quoting.text(row["goods"]) for row in rows),
    }
