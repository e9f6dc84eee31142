"""The HTML of the tab Place: the places that match a search, and one place's day."""

from __future__ import annotations

from collections import Counter
from typing import TYPE_CHECKING

from ...core.analysis.profile import Fact
from ...core.base.text import DAY_S
from ...layers.translation import tr
from ..common.html import panel_html
from ..common.page_parts import Row, TimeLink

if TYPE_CHECKING:
    from ...core.analysis.place_day import PlaceDay
    from ...core.analysis.playback import Playback

HOUR_S = 3600
_MOST_LISTED = 150
_LONGEST_BAR_PX = 130


def matches_page(matches: list[tuple[Row, int]], fate: Row | None) -> str:
    """The places that were found, each with its visits, below the `fate` of any row that has that id."""
    return panel_html(
        "places.html", matches=matches[:_MOST_LISTED], more=max(len(matches) - _MOST_LISTED, 0), fate=fate
    )


def place_page(day: PlaceDay, playback: Playback, now_s: int) -> str:
    """A place, its staff and its visitors. Of a busy place's, only those of the present hour are listed."""
    midnight_s = now_s // DAY_S * DAY_S
    arrivals = Counter(max(visit.stay["start_s"], midnight_s) // HOUR_S for visit in day.visits)
    busiest = max(arrivals.values(), default=1)
    hours = [
        {
            "start": TimeLink(hour * HOUR_S),
            "count": arrivals[hour],
            "width": 1 + _LONGEST_BAR_PX * arrivals[hour] // busiest,
        }
        for hour in range(min(arrivals, default=0), max(arrivals, default=-1) + 1)
    ]
    visits = day.visits
    is_busy = len(visits) > _MOST_LISTED
    if is_busy:
        visits = [visit for visit in visits if visit.stay["start_s"] // HOUR_S == now_s // HOUR_S]
    return panel_html(
        "place.html",
        place=day.place,
        facts=_facts(day.place),
        staff=day.staff,
        things=[row | {"time": TimeLink(row["time_s"])} for row in day.things],
        visit_count=len(day.visits),
        purposes=Counter(filter(None, (visit.stay["purpose"] for visit in day.visits))).most_common(),
        hours=hours,
        hour_listed=TimeLink(now_s // HOUR_S * HOUR_S) if is_busy else None,
        visits=[
            {
                "start": TimeLink(max(stay["start_s"], midnight_s)),
                "stay": stay,
                "trade": playback.trade_of(playback.agent_of_id[stay["agent_id"]]),
                "purchase": purchase,
            }
            for stay, purchase in visits
        ],
    )


def _facts(place: Row) -> list[Fact]:
    hours = f"{place['opens']}-{place['closes']}" if place.get("opens") else ""
    return [
        Fact(tr("What"), place.get("english")),
        Fact(tr("Parish"), place.get("parish")),
        Fact(tr("Source"), (place.get("source_rows") or place.get("source") or "").replace(";", ", ")),
        Fact(tr("Access"), ": ".join(filter(None, (place.get("access"), place.get("why"))))),
        Fact(tr("Hours"), hours and tr("{hours}, by assumption").format(hours=hours)),
    ]
