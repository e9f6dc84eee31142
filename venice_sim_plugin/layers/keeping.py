"""Sees that a saved project does not lose its runs."""

from itertools import chain, count
from pathlib import Path

from qgis.core import QgsProcessingUtils, QgsProject, QgsVectorLayer

from ..core.base.errors import InputError
from ..core.base.files import copy_file
from ..core.base.output_kinds import RUN
from .runs import RUN_PROPERTY, run_path, to_file


def is_temporary(path: Path) -> bool:
    """Whether QGIS deletes the file when it closes."""
    return path.resolve().is_relative_to(Path(QgsProcessingUtils.tempFolder()).resolve())


def _run_layers(project: QgsProject) -> list[QgsVectorLayer]:
    return [layer for layer in project.mapLayers().values() if layer.customProperty(RUN_PROPERTY)]


def is_on_map(project: QgsProject, run_file: Path) -> bool:
    return any(Path(run_path(layer)).resolve() == run_file.resolve() for layer in _run_layers(project))


def unused(path: Path) -> Path:
    """This name, or the first with a number added that no file has."""
    numbered = (path.with_stem(f"{path.stem}_{n}") for n in count(2))
    return next(each for each in chain([path], numbered) if not each.exists())


def repoint(project: QgsProject, old: Path, new: Path) -> None:
    """Make the layers of one run file read from its copy."""
    for layer in _run_layers(project):
        if Path(run_path(layer)) == old:
            to_file(layer, new)


def keep_runs(project: QgsProject) -> list[Path]:
    """Set every run's layers to their file, and copy temporary runs beside the project. Returns those."""
    layers, copies = _run_layers(project), []
    for layer in layers:
        to_file(layer)
    for path in sorted(filter(is_temporary, {Path(run_path(layer)) for layer in layers})):
        home = Path(project.absoluteFilePath())
        if project.projectStorage() is not None or not home.name:
            raise InputError("This project is not a file, so its run cannot be kept beside it. Use Save run.")
        copies.append(unused(home.with_name(f"{home.stem}_run.gpkg")))
        copy_file(path, copies[-1], RUN)
        repoint(project, path, copies[-1])
    return copies
