"""Gathers all that the page's scripts show. templates/player/run.js reads it."""

from datetime import date

from ..analysis.playback import Playback
from ..base.feedback import Feedback
from ..base.text import DAY_MIN
from ..config.vocabulary import STATES
from .colourings import colourings
from .ground import ground
from .happenings import conversations, events, purchases, voyages
from .packing import Json, pack_column
from .people import Roster, people
from .withholding import Quoting


def gather_contents(playback: Playback, roster: Roster, quoting: Quoting, feedback: Feedback) -> Json:
    """The map, the people and their days."""
    run = playback.run
    whole_run = playback.whole_run_of([agent["agent_id"] for agent in roster.shown], feedback.check)
    feedback.progress(0.4)
    contents = {
        "duration": run.duration_s,
        "days": _days(playback),
        "timesTold": pack_column(_times_told(playback)),
        "stateColours": STATES,
        "ground": ground(run),
        "events": events(playback, whole_run, quoting, feedback.part(0.4, 0.7)),
        "colourings": colourings(run, roster, whole_run, quoting),
    }
    feedback.progress(0.7)
    contents |= {
        "people": people(run, roster, quoting, playback.city.rent_unit),
        "voyages": voyages(run, roster),
        "conversations": conversations(run, roster, quoting),
        "purchases": purchases(run, roster, quoting),
    }
    feedback.progress(1)
    return contents | {"names": roster.names}  # which are complete only now


def _days(playback: Playback) -> list[Json]:
    return [
        {
            "date": day["date"],
            "feast": day["feast"] or ("Carnival" if "carnival" in day["kinds"] else ""),
            "sunrise": day.get("sunrise_min", DAY_MIN - day["sunset_min"]),
            "sunset": day["sunset_min"],
        }
        for day in playback.days
    ]


def _times_told(playback: Playback) -> list[str]:
    """Each minute of the run as the city told the time."""
    return [
        playback.city.time_told(date.fromisoformat(day["date"]), minute, day["sunset_min"])
        for day in playback.days
        for minute in range(DAY_MIN)
    ]
