"""The ways in which the page colours people, which are those of the dock."""

from collections.abc import Iterable
from textwrap import shorten

from ..analysis.playback import Day
from ..analysis.story_line import learning_times, main_items
from ..runfile.reading import Run
from .packing import Json, pack_column
from .people import Roster
from .symbols import Style
from .withholding import Quoting

_LONGEST_TITLE = 50  # letters of a piece of news, in the list of colourings


def colourings(run: Run, roster: Roster, whole_run: Day, quoting: Quoting) -> list[Json]:
    """Each has a legend's `classes`, and says which is whose: `ofEvent`, `ofPerson`, or by `learntAt`."""
    categories = [agent.get("category") or "" for agent in roster.shown]
    found = [
        _colouring("Activity", "positions", "state", "ofEvent", whole_run.columns["state"]),
        _colouring("Trade", "positions_by_trade", "category", "ofPerson", categories),
    ]
    if run.has_column("stays", "purpose"):
        purposes = whole_run.columns["purpose"]
        found.append(_colouring("Purpose", "positions_by_purpose", "purpose", "ofEvent", purposes))
    if "items" in run.tables:
        for number, item in enumerate(main_items(run), start=1):
            found.append(_by_news(run, roster, number, item["item_id"], quoting.text(item["text"])))
    return found


def _colouring(title: str, style_name: str, column: str, key: str, cells: Iterable[str]) -> Json:
    style = Style(style_name)
    packed = pack_column(cells)
    packed["values"] = style.classes_of(column, packed["values"])
    return {"key": title.lower(), "title": title, "classes": style.classes(), key: packed}


def _by_news(run: Run, roster: Roster, number: int, item_id: str, text: str) -> Json:
    """Colours by who has learnt an item. The first class has; someone who never does has no time."""
    times = learning_times(run, item_id)
    return {
        "key": f"news-{number}",
        "title": f"News: {shorten(text, _LONGEST_TITLE, placeholder='…')}",
        "news": text,
        "classes": Style("positions_by_knowledge").classes(),
        "learntAt": [times.get(agent["agent_id"]) for agent in roster.shown],
    }
