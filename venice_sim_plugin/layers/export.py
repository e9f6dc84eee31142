"""Exports a run: its GeoPackage, a project that opens ready to play, and a map."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsLayerTreeGroup, QgsProject

from ..core.base.files import copy_file, replacing
from ..core.base.output_kinds import PROJECT, RUN
from .extents import extent
from .layout_items import save_image
from .run_groups import add_run, layer_in
from .sheets import add_sheet, map_sheet
from .styles import Colouring, colour_people, titled

if TYPE_CHECKING:
    from ..core.runfile.reading import Run


def copy_run(run: Run, path: Path) -> Run:
    """Copy the run's file to `path`, and return the run as it is read from there."""
    copy_file(run.path, path, RUN)
    return replace(run, path=path.resolve())


@contextmanager
def separate_project(
    run: Run, *, colouring: Colouring = Colouring.BY_ACTIVITY
) -> Iterator[tuple[QgsProject, QgsLayerTreeGroup]]:
    """Yield a new project that holds only the run, and the run's group. The user's is not touched."""
    project = QgsProject()
    try:
        group = add_run(project, run)
        colour_people(layer_in(group, "positions"), colouring)
        yield project, group
    finally:
        project.clear()


def export_views(run: Run, *, project_file: Path | None, image: Path | None, seconds: int) -> None:
    """Write a project, an image, or both, with a map of the moment `seconds`. Neither needs the plugin."""
    with separate_project(run) as (project, group):
        project.setTitle(titled("Venice Sim", run.synthetic))  # by which the guard knows such a project
        project.viewSettings().setDefaultViewExtent(extent(run))
        sheet = map_sheet(project, run, group, seconds)
        add_sheet(sheet, "Map")
        if image:
            save_image(sheet, image)
        if project_file:
            with replacing(project_file, PROJECT) as draft:
                if not project.write(str(draft)):
                    raise OSError(project.error())
