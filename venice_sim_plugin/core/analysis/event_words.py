"""What is said of a stay, a leg or a decision, in the words that the dock and the web player share."""

from ..config.vocabulary import LANGUAGE, VISITING
from .evidence import Translate
from .rows import Row


def notes_on_thought(row: Row, tr: Translate) -> list[str]:
    """Whether a model wrote the row's thought, what went wrong with its answer, and what it was shown."""
    notes = []
    if row.get("thought_by") == LANGUAGE:
        notes.append(tr("thought by a language model"))
    if row.get("note"):
        notes.append(row["note"])
    if row["sources"]:
        notes.append(tr("it was shown {sources}").format(sources=row["sources"]))
    return notes


def doing_with_place(event: Row) -> str:
    """What someone does in a stay or leg, with the place of a visit if those words do not name it."""
    doing: str = event["doing"]
    if event["state"] == VISITING and event["place"] not in doing:
        return f"{doing} ({event['place']})"
    return doing
