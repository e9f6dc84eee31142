"""A run's clock in QGIS. Times are UTC throughout, so no time zone or summer time can shift them."""

from __future__ import annotations

from typing import TYPE_CHECKING

from qgis.core import QgsDateTimeRange, QgsProject, QgsUnitTypes
from qgis.PyQt.QtCore import QDate, QDateTime, QLocale, Qt, QTime

if TYPE_CHECKING:
    from ..core.runfile.reading import Run

FRAME_S = 60  # the simulated time that one frame of QGIS's Temporal Controller covers
FRAMES_A_SECOND = 5
_CONTROLLER = "TemporalControllerWidget"  # under which a project keeps the Temporal Controller's state
_ANIMATED = 1  # as the controller's navigation mode


def moment(run: Run, seconds: float) -> QDateTime:
    """The date and time that is so many seconds after the midnight at which the run starts."""
    iso_date = run.info["start_time"][: len("1740-06-01")]
    first_day = QDate.fromString(iso_date, Qt.DateFormat.ISODate)
    midnight = QDateTime(first_day, QTime(0, 0), Qt.TimeSpec.UTC)
    return midnight.addMSecs(round(seconds * 1000))


def seconds_at(run: Run, time: QDateTime) -> float:
    """How many seconds into the run a date and time is. It is taken as UTC, whatever zone it claims."""
    as_utc = QDateTime(time.date(), time.time(), Qt.TimeSpec.UTC)
    milliseconds = moment(run, 0).msecsTo(as_utc)
    return float(milliseconds / 1000)


def format_time(run: Run, seconds: float, form: str = "dddd d MMMM yyyy, HH:mm") -> str:
    """A moment of the run as English text, such as "Wednesday 1 June 1740, 12:30".

    `form` is in Qt's notation for dates and times.
    """
    return str(QLocale.c().toString(moment(run, seconds), form))


def whole_run(run: Run) -> QgsDateTimeRange:
    """The time from the run's start to its end."""
    return QgsDateTimeRange(moment(run, 0), moment(run, run.duration_s))


def frame_at(run: Run, seconds: float) -> QgsDateTimeRange:
    """The time that is covered by a frame which starts at this moment."""
    start = moment(run, seconds)
    end = moment(run, seconds + FRAME_S)
    return QgsDateTimeRange(start, end, includeBeginning=True, includeEnd=False)


def set_project_time(project: QgsProject, run: Run) -> None:
    """Make the project open with the Temporal Controller ready to play the run."""
    span = whole_run(run)
    time_settings = project.timeSettings()
    time_settings.setTemporalRange(span)
    time_settings.setTimeStepUnit(QgsUnitTypes.TemporalUnit.TemporalMinutes)
    time_settings.setTimeStep(FRAME_S / 60)
    time_settings.setFramesPerSecond(FRAMES_A_SECOND)
    # Without these entries, a range that the user once typed would win.
    project.writeEntry(_CONTROLLER, "/StartDateTime", span.begin().toString(Qt.DateFormat.ISODateWithMs))
    project.writeEntry(_CONTROLLER, "/EndDateTime", span.end().toString(Qt.DateFormat.ISODateWithMs))
    project.writeEntry(_CONTROLLER, "/NavigationMode", _ANIMATED)
