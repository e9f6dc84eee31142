"""The pages of a person's mind, as HTML."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from ...core.base.text import DAY_S, clock, counted
from .dossier import heading, safe, time_link

if TYPE_CHECKING:
    from ...core.runfile.reading import Run

_MOST_SHOWN = 150


def _when(seconds: int, now_s: int) -> str:
    return f"day {seconds // DAY_S + 1}<br>" * (seconds // DAY_S != now_s // DAY_S) + time_link(seconds)


def _table(rows: list[tuple[str, str]], noun: str) -> str:
    """The latest first."""
    cells = (f"<tr><td>{when}</td><td>{what}</td></tr>" for when, what in rows[: -_MOST_SHOWN - 1 : -1])
    lead = f"<p>{noun} so far" + f"; the latest {_MOST_SHOWN} are shown" * (len(rows) > _MOST_SHOWN)
    return f'{heading("Generated")}{lead}.</p><table cellspacing="4">{"".join(cells)}</table>'


def _memories(run: Run, agent_id: str, seconds: int) -> str:
    from ...core.analysis.recollection import memories_at

    stream, rows = memories_at(run, agent_id, seconds), []
    texts = {each.number: each.text for each in stream}
    for each in stream:
        text = f"<b>{safe(each.text)}</b>" if each.evidence else safe(each.text)
        because = "".join(
            f"<br><small>because of no. {n}: {safe(texts.get(n))}</small>" for n in each.evidence
        )
        note = f"<small>(no. {each.number}, importance {each.importance})</small>"
        rows.append((_when(each.time_s, seconds), f"{text} {note}{because}"))
    return _table(rows, counted(len(rows), "memory", "memories"))


def _plan(run: Run, agent_id: str, seconds: int) -> str:
    from ...core.analysis.recollection import plan_at

    if not (rows := plan_at(run, agent_id, seconds)):
        return "<p>There is no plan: planning is off in this run.</p>"
    made = f"Revised at {clock(rows[0]['made_s'] // 60)}. " * bool(rows[0]["made_s"] % DAY_S)
    parts = [f"{heading('Generated')}<p>{made}{safe(rows[0]['reason'])}</p>"]
    for level, title in (("part", "The day"), ("hour", "Hour by hour")):
        parts.append(f'<p><b>{title}</b></p><table cellspacing="4">')
        for row in (each for each in rows if each["level"] == level):
            tag = "b" if row["from_s"] <= seconds < row["until_s"] else "span"
            parts.append(
                f"<tr><td>{time_link(row['from_s'])}</td><td><{tag}>{safe(row['text'])}</{tag}></td></tr>"
            )
        parts.append("</table>")
    return "".join(parts)


def _conversations(run: Run, agent_id: str, seconds: int) -> str:
    from ...core.analysis.recollection import conversations_until

    rows = [
        (
            _when(row["start_s"], seconds),
            f"<i>{safe(row['place'] or 'In the street')}</i><br>" + safe(row["text"]).replace("\n", "<br>"),
        )
        for row in conversations_until(run, agent_id, seconds)
    ]
    return _table(rows, counted(len(rows), "conversation"))


def _places(run: Run, agent_id: str, seconds: int) -> str:
    from ...core.analysis.recollection import known_tree

    parts = [heading("Generated")]
    for sestiere, parishes in known_tree(run, agent_id, seconds).items():
        parts.append(f"<h4>{safe(sestiere)}</h4>")
        for parish, places in parishes.items():
            parts.append(f"<p><b>{safe(parish)}</b>")
            for how in dict.fromkeys(each["how"] for each in places):
                labels = "; ".join(safe(each["label"]) for each in places if each["how"] == how)
                parts.append(f"<br><i>{safe(how).capitalize()}:</i> {labels}")
            parts.append("</p>")
    return "".join(parts)


def interview_page(question: str, answer: str, memories: list[dict[str, Any]], seconds: int) -> str:
    rows = (
        f"<tr><td>{_when(each['time_s'], seconds)}</td><td>{safe(each['text'])}<br><small>recency "
        f"{each['recency']:.2f}, importance {each['importance']:.2f}, relevance "
        f"{each['relevance']:.2f}</small></td></tr>"
        for each in memories
    )
    asked = f"<p>{time_link(seconds)} <b>{safe(question)}</b></p><p><i>{safe(answer)}</i></p>"
    return f'{asked}<p>Memories used:</p><table cellspacing="4">{"".join(rows)}</table>'


PAGES: dict[str, Callable[[Run, str, int], str]] = {
    "Memories": _memories,
    "Plan": _plan,
    "Conversations": _conversations,
    "Places known": _places,
}
