"""Exports a run: its GeoPackage, a project that opens ready to play, and a map."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsProject

from ...core.base.files import copy_file, replacing
from ...core.base.output_kinds import PROJECT, RUN
from ..backdrop import copy_backdrop
from ..run_groups import add_run, fit_background, layer_in, run_file, shown_run
from ..styles import titled
from .saving import save_image
from .scenes import scene_of
from .sheets import Look, add_sheet, map_sheet

if TYPE_CHECKING:
    from ...core.runfile.reading import Run


def copy_run(run: Run, path: Path) -> Run:
    """Copy the run's file to `path`, and return the run as it is read from there."""
    copy_file(run.path, path, RUN)
    return replace(run, path=path.resolve())


@contextmanager
def separate_project(run: Run, users_project: QgsProject | None) -> Iterator[QgsProject]:
    """Yield a new project that holds only the run, with the gaps in its register, and any backdrop."""
    from ...core.reports.wording import thin_parishes

    project = QgsProject()
    try:
        group = add_run(project, run)
        gaps = layer_in(group, "thin")
        if gaps is not None:
            _thin_count, parish_count = thin_parishes(run)
            # With no parishes, the whole city would be hatched.
            group.findLayer(gaps).setItemVisibilityChecked(parish_count > 0)
        copy_backdrop(users_project, project)
        fit_background(project)
        yield project
    finally:
        project.clear()


@contextmanager
def project_showing(run: Run, users_project: QgsProject | None) -> Iterator[QgsProject]:
    """Yield the user's project if its map shows this run, and else a separate one that does."""
    group = None if users_project is None else shown_run(users_project)
    if group is not None and run_file(group).resolve() == run.path:
        yield users_project
    else:
        with separate_project(run, users_project) as project:
            yield project


def export_views(
    run: Run, users_project: QgsProject | None, *, project_file: Path | None, image: Path | None, seconds: int
) -> None:
    """Write a project, an image, or both, with a map of the moment `seconds`. Neither needs the plugin."""
    with separate_project(run, users_project) as project:
        project.setTitle(titled("Venice Sim", run.synthetic))  # by which the guard knows such a project
        scene = scene_of(project, run, view=None, seconds=seconds)
        project.viewSettings().setDefaultViewExtent(scene.area)
        sheet = map_sheet(scene, Look())
        add_sheet(sheet, "Map")
        if image:
            save_image(sheet, image)
        if project_file:
            with replacing(project_file, PROJECT) as draft:
                if not project.write(str(draft)):
                    raise OSError(project.error())
