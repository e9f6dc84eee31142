"""A run's clock in QGIS. Times are UTC throughout, so no time zone or summer time can shift them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsDateTimeRange, QgsProject, QgsUnitTypes
from qgis.PyQt.QtCore import QDate, QDateTime, QLocale, Qt, QTime

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

FRAME_S, FRAMES_A_SECOND = 60, 5


def moment(run: Run, seconds: float) -> QDateTime:
    day = QDate.fromString(run.info["start_time"][:10], Qt.DateFormat.ISODate)
    return QDateTime(day, QTime(0, 0), Qt.TimeSpec.UTC).addMSecs(round(seconds * 1000))


def seconds_at(run: Run, time: QDateTime) -> float:
    return float(moment(run, 0).msecsTo(QDateTime(time.date(), time.time(), Qt.TimeSpec.UTC)) / 1000)


def when(run: Run, seconds: float, form: str = "dddd d MMMM yyyy, HH:mm") -> str:
    return str(QLocale.c().toString(moment(run, seconds), form))


def whole_run(run: Run) -> QgsDateTimeRange:
    return QgsDateTimeRange(moment(run, 0), moment(run, run.duration_s))


def frame_at(run: Run, seconds: float) -> QgsDateTimeRange:
    return QgsDateTimeRange(moment(run, seconds), moment(run, seconds + FRAME_S), True, False)


def set_project_time(project: QgsProject, run: Run) -> None:
    """Make the project open with the Temporal Controller ready to play the run."""
    span, time = whole_run(run), project.timeSettings()
    time.setTemporalRange(span)
    time.setTimeStepUnit(QgsUnitTypes.TemporalUnit.TemporalMinutes)
    time.setTimeStep(FRAME_S / 60)
    time.setFramesPerSecond(FRAMES_A_SECOND)
    # Without these entries, a range that the user once typed would win.
    for key, edge in (("/StartDateTime", span.begin()), ("/EndDateTime", span.end())):
        project.writeEntry("TemporalControllerWidget", key, edge.toString(Qt.DateFormat.ISODateWithMs))
    project.writeEntry("TemporalControllerWidget", "/NavigationMode", 1)  # animated
