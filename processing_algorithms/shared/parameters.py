"""Makes the parameters that are not layers: texts, numbers, tick boxes, files and folders.

Each has a `name` in capitals, as scripts give it, and a `label` and perhaps `help`, which the dialog shows.
One that is `advanced` is folded away under Advanced Parameters.
"""

import sys
from typing import TypeAlias

from qgis.core import (
    QgsProcessingParameterBoolean,
    QgsProcessingParameterDefinition,
    QgsProcessingParameterFile,
    QgsProcessingParameterFileDestination,
    QgsProcessingParameterNumber,
    QgsProcessingParameterString,
)

from ...venice_sim_plugin.layers.translation import tr

Parameter: TypeAlias = QgsProcessingParameterDefinition
_NO_LIMIT = sys.float_info.max
_NOON_S = 12 * 3600


def described(parameter: Parameter, *, help: str, advanced: bool = False) -> Parameter:
    """Give any of QGIS's parameters its help, mark it as advanced if it is, and return it."""
    parameter.setHelp(help)
    if advanced:
        parameter.setFlags(parameter.flags() | Parameter.Flag.FlagAdvanced)
    return parameter


def text(
    *,
    name: str,
    label: str,
    default: str | None = None,
    help: str = "",
    optional: bool = False,
    advanced: bool = False,
) -> Parameter:
    """A line of text. Read it with `job.text(name)`."""
    parameter = QgsProcessingParameterString(name, label, defaultValue=default, optional=optional)
    return described(parameter, help=help, advanced=advanced)


def whole_number(
    *,
    name: str,
    label: str,
    default: int,
    least: int,
    most: float = _NO_LIMIT,
    help: str = "",
    advanced: bool = False,
) -> Parameter:
    """A whole number from `least` to `most`. Read it with `job.whole_number(name)`."""
    parameter = QgsProcessingParameterNumber(name, label, defaultValue=default, minValue=least, maxValue=most)
    return described(parameter, help=help, advanced=advanced)


def tick_box(*, name: str, label: str, default: bool, help: str = "", advanced: bool = False) -> Parameter:
    """A choice of yes or no. Read it with `job.is_ticked(name)`."""
    parameter = QgsProcessingParameterBoolean(name, label, defaultValue=default)
    return described(parameter, help=help, advanced=advanced)


def folder(*, name: str, label: str, help: str, advanced: bool = False) -> Parameter:
    """A folder, which the user may leave empty. Read its path with `job.text(name)`."""
    parameter = QgsProcessingParameterFile(
        name, label, behavior=QgsProcessingParameterFile.Behavior.Folder, optional=True
    )
    return described(parameter, help=help, advanced=advanced)


def file_output(
    *, name: str, label: str, file_filter: str, optional: bool = False, by_default: bool = True
) -> Parameter:
    """A file that the algorithm writes itself. Read its path with `job.text(name)`.

    `file_filter` is such as "PNG (*.png)". It is not translated, because its ending tells the guard what kind
    of file this is: see destinations.py. An optional file that is not `by_default` starts out as skipped.
    """
    return QgsProcessingParameterFileDestination(
        name, label, fileFilter=file_filter, optional=optional, createByDefault=by_default
    )


def report_output() -> Parameter:
    """OUTPUT, as a web page."""
    return file_output(name="OUTPUT", label=tr("Report"), file_filter="HTML files (*.html)")


def chart_output() -> Parameter:
    """OUTPUT, as a picture, a PDF or a drawing."""
    return file_output(name="OUTPUT", label=tr("Chart"), file_filter="PNG (*.png);;PDF (*.pdf);;SVG (*.svg)")


def run_output() -> Parameter:
    """OUTPUT, as a run file."""
    return file_output(name="OUTPUT", label=tr("Run file"), file_filter="GeoPackage (*.gpkg)")


def data_folder() -> Parameter:
    """DATA, the folder that holds the register, the streets and the other inputs."""
    return folder(
        name="DATA",
        label=tr("Data folder"),
        help=tr(
            "Files are known by a word in their names, such as register and street. If left empty, it is the "
            "folder that is loaded in the project."
        ),
    )


def pool() -> list[Parameter]:
    """WORKERS and SCHEDULER, which say who does a job's many runs."""
    return [
        whole_number(
            name="WORKERS",
            label=tr("Processes"),
            default=0,
            least=0,
            help=tr("With 0, one for each core, up to four."),
            advanced=True,
        ),
        text(
            name="SCHEDULER",
            label=tr("Dask scheduler"),
            help=tr("An address such as tcp://localhost:8786, to use a cluster instead."),
            optional=True,
            advanced=True,
        ),
    ]


def run_file() -> Parameter:
    """RUN, the run file to read."""
    return QgsProcessingParameterFile("RUN", tr("Run file"), extension="gpkg")


def agent(*, optional: bool = False) -> Parameter:
    """AGENT, the id of one person of a run."""
    where_to_find = tr("The column agent_id of a run's layer Homes has each person's id.")
    return text(name="AGENT", label=tr("Person (agent_id)"), help=where_to_find, optional=optional)


def seconds() -> Parameter:
    """SECONDS, a moment of a run. By default it is noon on the first day."""
    return whole_number(
        name="SECONDS",
        label=tr("Seconds from the run's start"),
        default=_NOON_S,
        least=0,
        help=tr("A run starts at midnight, so 43200 is noon on its first day."),
    )
