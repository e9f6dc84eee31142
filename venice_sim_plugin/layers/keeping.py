"""Sees that a saved project does not lose its runs, nor the dock's analyses and comparisons."""

from pathlib import Path

from qgis.core import QgsProcessingUtils, QgsProject, QgsVectorLayer

from ..core.base.errors import InputError
from ..core.base.files import copy_file
from ..core.base.output_kinds import PAGE, RUN, Kind
from .run_layers import (
    ANALYSIS_PROPERTY,
    COMPARISON_PROPERTY,
    RUN_PROPERTY,
    read_from_file,
    run_path,
    set_source,
)
from .translation import tr

_NEW_FILE = Kind("a new file")


def keep_runs(project: QgsProject) -> list[Path]:
    """Make the project's runs fit to be saved, and return the files that had to be made for that.

    Every run's layers are set to read from its file, and a temporary run is copied beside the project.
    """
    layers = _run_layers(project)
    for layer in layers:
        read_from_file(layer)

    run_files = {Path(run_path(layer)) for layer in layers}
    copies = []
    for run_file in sorted(run_files, key=_time_made):  # as the runs are numbered
        if is_temporary(run_file):
            copy = _path_beside(project, "run")
            copy_file(run_file, copy, RUN)
            repoint(project, run_file, copy)
            copies.append(copy)
    return copies + _keep_results(project)


def temporary_copy(comparison: Path, *, page: Path) -> Path:
    """Copy a comparison and its web page to a new temporary file, which no later experiment replaces."""
    copy = Path(QgsProcessingUtils.generateTempFilename("comparison.gpkg"))
    copy_file(comparison, copy, _NEW_FILE)
    copy_file(page, page_of(copy), PAGE)
    return copy


def page_of(comparison: Path) -> Path:
    """Where a comparison's web page is, if it has one."""
    return comparison.with_suffix(".html")


def is_temporary(path: Path) -> bool:
    """Whether QGIS deletes the file when it closes."""
    temporary_folder = Path(QgsProcessingUtils.tempFolder())
    return path.resolve().is_relative_to(temporary_folder.resolve())


def is_on_map(project: QgsProject, run_file: Path) -> bool:
    """Whether any of the project's layers is part of this run."""
    return any(Path(run_path(layer)).resolve() == run_file.resolve() for layer in _run_layers(project))


def repoint(project: QgsProject, old: Path, new: Path) -> None:
    """Make the layers of the run file `old` read from its copy `new`."""
    for layer in _run_layers(project):
        if Path(run_path(layer)) == old:
            read_from_file(layer, new)


def unused_path(path: Path) -> Path:
    """This path if no file has it, or else the first that is free with _2, _3 and so on added to its name."""
    candidate = path
    number = 2
    while candidate.exists():
        candidate = path.with_stem(f"{path.stem}_{number}")
        number += 1
    return candidate


def _time_made(file: Path) -> float:
    return file.stat().st_mtime if file.exists() else 0


def _run_layers(project: QgsProject) -> list[QgsVectorLayer]:
    return [layer for layer in project.mapLayers().values() if layer.customProperty(RUN_PROPERTY)]


def _keep_results(project: QgsProject) -> list[Path]:
    """Copy each temporary analysis and comparison beside the project, and return the copies."""
    copies: dict[Path, Path] = {}
    for layer in project.mapLayers().values():
        if not (layer.customProperty(ANALYSIS_PROPERTY) or layer.customProperty(COMPARISON_PROPERTY)):
            continue
        path, separator, options = layer.source().partition("|")
        file = Path(path)
        if not is_temporary(file):
            continue
        if file not in copies:
            copies[file] = _path_beside(project, layer.customProperty(ANALYSIS_PROPERTY, "comparison"))
            copy_file(file, copies[file], _NEW_FILE)
            if page_of(file).exists():
                copy_file(page_of(file), page_of(copies[file]), PAGE)
        set_source(layer, f"{copies[file]}{separator}{options}", "ogr")
    return list(copies.values())


def _path_beside(project: QgsProject, what: str) -> Path:
    """A free name in the project's folder, such as PROJECT_run.gpkg."""
    project_file = Path(project.absoluteFilePath())
    in_database = project.projectStorage() is not None
    if in_database or not project_file.name:
        raise InputError(tr("This project is not a file, so its run cannot be kept beside it. Use Save run."))
    return unused_path(project_file.with_name(f"{project_file.stem}_{what}.gpkg"))
