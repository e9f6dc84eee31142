"""What a blank data folder means in a project that has one loaded."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING

from ...venice_sim_plugin.core.base.errors import InputError
from ...venice_sim_plugin.core.config.folders import find_files
from ...venice_sim_plugin.layers.translation import tr
from .job import Job

if TYPE_CHECKING:
    import pandas as pd

_INPUTS_THAT_MAKE_A_CITY = ("REGISTER", "NETWORK")


def folder_for_blank(loaded: Path, job: Job) -> str:
    """The loaded folder, or no folder if the job's register or streets are of another city."""
    given = [job.tables[name] for name in _INPUTS_THAT_MAKE_A_CITY if name in job.tables]
    if all(_is_of_city(table, loaded, job) for table in given):
        message = tr("No data folder is named, so the one loaded in the project is used: {folder}")
        job.feedback.info(message.format(folder=loaded))
        return str(loaded)
    message = tr("The data folder loaded in the project is not used, as your layers do not fit it: {folder}")
    job.feedback.info(message.format(folder=loaded))
    return ""


def _is_of_city(table: pd.DataFrame, folder: Path, job: Job) -> bool:
    """Whether a table lies among the folder's streets, and both are real or both invented."""
    from ...venice_sim_plugin.core.inputs.reading import read_table
    from ...venice_sim_plugin.core.tables.coordinates import on_map
    from ...venice_sim_plugin.core.tables.frames import is_synthetic

    try:
        streets_file = find_files(folder).get("network")
        if streets_file is None:
            return False
        streets = read_table(streets_file, "network", encoding=job.settings.encoding)
        on_map({"network": streets, "layer": table}, {}, job.settings.crs)  # which refuses what lies far off
    except InputError:
        return False
    return is_synthetic(table) == is_synthetic(streets)
