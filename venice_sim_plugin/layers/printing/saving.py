"""Writes a sheet to a file, marked so that the guard knows it for Venice Sim's."""

from pathlib import Path

from qgis.core import (
    Qgis,
    QgsFeedback,
    QgsFillSymbol,
    QgsLayoutExporter,
    QgsLayoutItemMap,
    QgsLayoutItemShape,
    QgsMapClippingRegion,
    QgsPrintLayout,
)

from ...core.base.errors import Cancelled, InputError
from ...core.base.files import replacing
from ...core.base.output_kinds import DRAWING, PDF, PICTURE, SIGNATURE
from ..translation import tr
from .items import Box, add_item
from .scenes import Scene, with_own_copies
from .sheets import MAP_ID, Look, map_sheet
from .still_crowds import with_still_crowds

MAP_FILTER = "PDF (*.pdf);;SVG (*.svg);;PNG (*.png)"
_TEXT_AS_TEXT = Qgis.TextRenderFormat.AlwaysText  # which a publisher can search and edit


def save_map(scene: Scene, look: Look, path: Path, *, screen_scale: float = 0) -> None:
    """Write a scene as PDF, SVG or PNG, by the ending of the name. The project is left as it is.

    The scale of the map on the screen, if there is one, chooses between crowds and dots.
    """
    save = {".pdf": _save_pdf, ".svg": _save_svg, ".png": save_image}.get(path.suffix.lower())
    if save is None:
        message = tr("A map cannot be saved as {name}. End the name with .pdf, .svg or .png.")
        raise InputError(message.format(name=path.name))
    scene = with_own_copies(with_still_crowds(scene, screen_scale))
    save(map_sheet(scene, look), path)


def save_image(sheet: QgsPrintLayout, path: Path, dpi: float = 0) -> None:
    """Write the sheet's first page as a picture, at its paper's resolution unless a `dpi` is given."""
    image = QgsLayoutExporter(sheet).renderPageToImage(0, dpi=dpi or sheet.renderContext().dpi())
    image.setText("Comment", SIGNATURE)
    with replacing(path, PICTURE) as draft:
        if not image.save(str(draft)):
            message = tr("The image {path} cannot be written. End its name with .png, and check the disk.")
            raise InputError(message.format(path=path))


def save_atlas(sheet: QgsPrintLayout, path: Path, feedback: QgsFeedback) -> None:
    """Write all the pages of an atlas as one PDF."""
    with replacing(path, PDF) as draft:
        result, error = QgsLayoutExporter.exportToPdf(sheet.atlas(), str(draft), _pdf_settings(), feedback)
        if feedback.isCanceled():
            raise Cancelled
        _check(result, error)
        _sign_pdf(draft)


def _save_pdf(sheet: QgsPrintLayout, path: Path) -> None:
    with replacing(path, PDF) as draft:
        _check(QgsLayoutExporter(sheet).exportToPdf(str(draft), _pdf_settings()))
        _sign_pdf(draft)


def _save_svg(sheet: QgsPrintLayout, path: Path) -> None:
    _cut_at_frame(sheet.itemById(MAP_ID))
    settings = QgsLayoutExporter.SvgExportSettings()
    settings.exportMetadata = False
    settings.textRenderFormat = _TEXT_AS_TEXT
    with replacing(path, DRAWING) as draft:
        _check(QgsLayoutExporter(sheet).exportToSvg(str(draft), settings))
        with draft.open("ab") as file:
            file.write(f"<!-- {SIGNATURE} -->\n".encode())


def _cut_at_frame(map_item: QgsLayoutItemMap) -> None:
    """End all lines and areas at the map's edge. Qt writes no clipping into SVG, so they would run on."""
    frame = QgsLayoutItemShape(map_item.layout())
    frame.setShapeType(QgsLayoutItemShape.Shape.Rectangle)
    frame.setSymbol(QgsFillSymbol.createSimple({"style": "no", "outline_style": "no"}))
    add_item(frame, "frame", Box(*map_item.mapRectToScene(map_item.rect()).getRect()))
    clipping = map_item.itemClippingSettings()
    clipping.setSourceItem(frame)
    clipping.setFeatureClippingType(QgsMapClippingRegion.FeatureClippingType.ClipToIntersection)
    clipping.setEnabled(True)


def _pdf_settings() -> QgsLayoutExporter.PdfExportSettings:
    settings = QgsLayoutExporter.PdfExportSettings()
    settings.exportMetadata = False  # which would name the user, perhaps to a blind review
    settings.appendGeoreference = False
    settings.textRenderFormat = _TEXT_AS_TEXT
    return settings


def _check(result: QgsLayoutExporter.ExportResult, error: str = "") -> None:
    if result != QgsLayoutExporter.ExportResult.Success:
        raise OSError(error or tr("QGIS could not draw it"))


def _sign_pdf(pdf: Path) -> None:
    """Add the mark as a comment before the last lines, where it moves nothing that the index points to."""
    body, last_lines = pdf.read_bytes().rsplit(b"startxref", 1)
    pdf.write_bytes(body + f"%{SIGNATURE}\nstartxref".encode() + last_lines)
