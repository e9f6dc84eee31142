"""Writes a run as one web page that plays it."""

from dataclasses import dataclass
from pathlib import Path

from ..analysis.playback import Playback
from ..base.about import version
from ..base.errors import InputError
from ..base.feedback import SILENT, Feedback
from ..base.files import replacing
from ..base.guard import Target, guard
from ..base.output_kinds import PAGE
from ..base.templates import render
from ..base.text import DAY_S, counted
from ..reports.wording import who_takes_part
from ..runfile.reading import Run
from . import MOST_PEOPLE, assets
from .backdrop import Backdrop
from .contents import gather_contents
from .ground import packed_backdrop
from .packing import packed
from .people import Roster, in_english
from .sampling import people_shown
from .withholding import GAP, Quoting, Withholding

_ROWS_NOTICE = (
    "The page will contain rows of the register, which you may have no licence to republish. To leave them "
    "out, untick 'Include register rows', or give --no-register-rows."
)
_WITHOUT_ROWS = (
    "The register's rows are left out. Names, trades, ids and positions remain; where someone "
    f"thinks or speaks of an owner, an address or a rent, the page has {GAP}."
)


@dataclass(frozen=True, kw_only=True)
class WrittenPlayer:
    """What `write_player` wrote. As text, it is an account for the user."""

    path: Path
    size_bytes: int
    people: int  # whom the page plays
    people_in_run: int
    days: int
    register_rows: bool

    def __str__(self) -> str:
        lines = [
            f"Wrote {self.path} ({self.size_bytes / 1e6:.1f} MB): {_headcount(self.people, self.days)}.",
            _sample_in_words(self.people, self.people_in_run),
            "It contains rows of the register." if self.register_rows else _WITHOUT_ROWS,
        ]
        return "\n".join(filter(None, lines))


def write_player(
    run: Run,
    path: str | Path,
    *,
    register_rows: bool = True,
    most_people: int = MOST_PEOPLE,
    backdrop: Backdrop | None = None,
    feedback: Feedback = SILENT,
) -> WrittenPlayer:
    """Save a run as one web page that plays it offline, on a phone as on a laptop.

    The page contains the register's rows of its people, unless `register_rows` is false. If people times
    days come to more than `most_people`, it plays a sample of whole households. Any `backdrop` lies
    over the land.

    >>> print(write_player(read_run("run.gpkg"), "venice.html", register_rows=False))
    """
    path = Path(path)
    if path.suffix.lower() not in (".html", ".htm"):
        raise InputError(f"The player is a web page, but the name given is {path.name}. End it with .html.")
    if most_people < 1:
        raise InputError(f"A page cannot show {most_people} people. Give 1 or more, such as {MOST_PEOPLE}.")
    guard([Target(path, PAGE)], [run.path])
    if register_rows:
        feedback.warn(_ROWS_NOTICE)
    feedback.progress(0)

    shown, others = people_shown(run, most_people)
    people_in_run = len(shown) + len(others)
    days = run.duration_s // DAY_S
    playback = Playback(run)
    quoting = Quoting() if register_rows else Withholding(run)
    contents = gather_contents(playback, Roster(shown, others), quoting, feedback.part(0.1, 0.9))
    contents["backdrop"] = packed_backdrop(backdrop)

    style_sheet = assets.style_sheet()
    script = assets.script()
    html = render(
        "player/page.html",
        tr=in_english,
        title=_title(playback),
        info=run.info,
        credit=run.info["credit"] + (f" Backdrop: {backdrop.name}." if backdrop else ""),
        synthetic=run.synthetic,
        version=version(),
        headcount=_headcount(len(shown), days)
        if others
        else f"{who_takes_part(run, with_city=False)} over {counted(days, 'day')}",
        sample=_sample_in_words(len(shown), people_in_run),
        people_in_run=people_in_run,
        without_rows="" if register_rows else _WITHOUT_ROWS,
        policy=assets.security_policy(style_sheet, script),
        style_sheet=style_sheet,
        script=script,
        contents=packed(contents),
    )
    feedback.check()
    with replacing(path, PAGE) as draft:
        size_bytes = draft.write_bytes(html.encode())  # as bytes, so that Windows writes the same line ends
    feedback.progress(1)
    return WrittenPlayer(
        path=path,
        size_bytes=size_bytes,
        people=len(shown),
        people_in_run=people_in_run,
        days=days,
        register_rows=register_rows,
    )


def _title(playback: Playback) -> str:
    city = "Sample city" if playback.run.synthetic else playback.city.name
    year = int(playback.days[0]["date"][:4])
    return f"{city}, {year}" if city else f"A simulated city in {year}"


def _headcount(people: int, days: int) -> str:
    return f"{counted(people, 'person', 'people')} over {counted(days, 'day')}"


def _sample_in_words(people: int, people_in_run: int) -> str:
    """Empty if everyone is shown."""
    if people == people_in_run:
        return ""
    return (
        f"The run is too large for one page, so this is a sample: {people:,} of its {people_in_run:,} "
        "people, drawn by whole households, with their boats and conversations."
    )
