"""A layer's style as a sheet needs it: finer for a small figure, or in greys. The layer stays as it is."""

import re
from itertools import cycle

from qgis.core import (
    QgsFeatureRenderer,
    QgsFillSymbol,
    QgsGraduatedSymbolRenderer,
    QgsLineSymbol,
    QgsMapLayer,
    QgsMarkerSymbol,
    QgsProperty,
    QgsReadWriteContext,
    QgsRenderContext,
    QgsSimpleLineSymbolLayer,
    QgsSimpleMarkerSymbolLayer,
    QgsSymbol,
    QgsVectorLayer,
)
from qgis.PyQt.QtCore import Qt
from qgis.PyQt.QtGui import QColor, qGray
from qgis.PyQt.QtXml import QDomDocument

from ..styles import style_of

GREY_WATER = QColor(226, 226, 226)
_BLACK, _WHITE = QColor("black"), QColor("white")
_RENDERER = "renderer-v2"  # its element in a style's XML
_LIGHTEST_GREY = 165  # that stands out from the streets
_STREET_GREY = 200  # of the class for streets on which nothing happens, in the styles that have one
_WITH_IDLE_CLASS = ("footfall", "water_traffic", "difference", "over_betweenness", "over_gravity")
_GREY_CURVE = 0.75  # under 1, since dark greys are harder to tell apart than light ones
_BASE_MAP = ("streets", "names")  # whose quiet colours only turn grey
_WITHOUT_COLOUR_SCALE = (*_BASE_MAP, "trips", "voyages")
_FINEST_LINE_MM = 0.1
_Shape = QgsSimpleMarkerSymbolLayer.Shape
_SHAPES = (_Shape.Circle, _Shape.Square, _Shape.Triangle, _Shape.Diamond)
_FILLS = (_BLACK, _WHITE, QColor(160, 160, 160))
_DASHES = (Qt.PenStyle.SolidLine, Qt.PenStyle.DashLine, Qt.PenStyle.DotLine)
_MOST_GREYS = 4  # of lines that have one width; more also get dashes
# A colour in a style's XML, such as "213,94,0,255". Later versions of QGIS say it again after that.
_COLOUR = re.compile(r'"(\d{1,3}),(\d{1,3}),(\d{1,3}),(\d{1,3})(,[a-z]+:[^"]*)?"')


def restyled(layer: QgsMapLayer, *, symbol_scale: float, greyscale: bool) -> str:
    """The XML of the layer's style, changed so. The symbols of the user's own layers keep their size."""
    document = QDomDocument()
    layer.exportNamedStyle(document)  # noqa: QGS201
    if isinstance(layer, QgsVectorLayer) and layer.renderer() is not None:
        renderer = layer.renderer().clone()
        if style_of(layer):
            _scale(renderer, symbol_scale)
        if greyscale:
            _tell_apart_without_colour(renderer, style_of(layer))
        style = document.documentElement()
        style.replaceChild(renderer.save(document, QgsReadWriteContext()), style.firstChildElement(_RENDERER))
    xml = str(document.toString())
    if greyscale:
        xml = _COLOUR.sub(_as_grey, xml)
        xml = xml.replace('grayscaleMode="0"', 'grayscaleMode="2"')  # of a raster
    return xml


def renderer_in(style_xml: str) -> QgsFeatureRenderer:
    """The renderer of a vector layer's style, as `restyled` gives it."""
    document = QDomDocument()
    document.setContent(style_xml)
    return QgsFeatureRenderer.load(
        document.documentElement().firstChildElement(_RENDERER), QgsReadWriteContext()
    )


def _as_grey(colour: re.Match[str]) -> str:
    red, green, blue, alpha = map(int, colour.groups()[:4])
    grey = qGray(red, green, blue)
    return f'"{grey},{grey},{grey},{alpha}"'


def _scale(renderer: QgsFeatureRenderer, factor: float) -> None:
    """Make all lines and dots, and any scale of sizes in the legend, so much smaller."""
    for symbol in renderer.symbols(QgsRenderContext()):
        if isinstance(symbol, QgsLineSymbol) and isinstance(symbol.symbolLayer(0), QgsSimpleLineSymbolLayer):
            symbol.setWidth(max(symbol.width() * factor, _FINEST_LINE_MM))
        elif isinstance(symbol, QgsFillSymbol):
            _scale_rings(symbol, factor)
        elif isinstance(symbol, QgsMarkerSymbol):
            symbol.setSize(symbol.size() * factor)
            if (size := symbol.dataDefinedSize()).isActive():
                symbol.setDataDefinedSize(QgsProperty.fromExpression(f"{factor} * ({size.asExpression()})"))
    sizes = renderer.dataDefinedSizeLegend() if hasattr(renderer, "dataDefinedSizeLegend") else None
    if sizes is not None:
        sizes.setClasses([sizes.SizeClass(entry.size * factor, entry.label) for entry in sizes.classes()])


def _scale_rings(fill: QgsFillSymbol, factor: float) -> None:
    """Scale the markers that an area's symbol draws, such as the ring around a closure."""
    for part in fill.symbolLayers():
        marker = part.subSymbol()
        if isinstance(marker, QgsMarkerSymbol):
            marker.setSize(marker.size() * factor)
            ring = marker.symbolLayer(0)
            ring.setStrokeWidth(ring.strokeWidth() * factor)


def _tell_apart_without_colour(renderer: QgsFeatureRenderer, style: str) -> None:
    """Give classes that only colour told apart greys, shapes and dashes of their own."""
    symbols = renderer.symbols(QgsRenderContext())
    if style == "land":
        symbols[0].setColor(_WHITE)  # noqa: QGS202
    if style in _WITHOUT_COLOUR_SCALE or len({symbol.color().name() for symbol in symbols}) < 2:
        return
    is_ordered = isinstance(renderer, QgsGraduatedSymbolRenderer) or renderer.usingSymbolLevels()
    if isinstance(symbols[0], QgsMarkerSymbol) and not isinstance(renderer, QgsGraduatedSymbolRenderer):
        _give_shapes(symbols)
    else:
        lightest = _STREET_GREY if style in _WITH_IDLE_CLASS else _LIGHTEST_GREY
        _give_greys(symbols, lightest, keep_their_order=is_ordered)


def _give_shapes(symbols: list[QgsSymbol]) -> None:
    """Four shapes and three fills make twelve different dots. Neighbours in the legend differ in both."""
    for symbol, shape, fill in zip(symbols, cycle(_SHAPES), cycle(_FILLS), strict=False):
        dot = symbol.symbolLayer(0)
        if isinstance(dot, QgsSimpleMarkerSymbolLayer):
            dot.setShape(shape)
            dot.setColor(fill)  # noqa: QGS202
            dot.setStrokeColor(_WHITE if fill == _BLACK else _BLACK)
            dot.setStrokeStyle(Qt.PenStyle.SolidLine)
            dot.setStrokeWidth(0.12)


def _give_greys(symbols: list[QgsSymbol], lightest: int, *, keep_their_order: bool) -> None:
    """Spread the colours from black to the lightest grey: by their darkness, or in the legend's order."""
    colours = list(dict.fromkeys(symbol.color().rgb() for symbol in symbols))
    if keep_their_order:
        colours.sort(key=qGray)
    needs_dashes = not keep_their_order and len(colours) > _MOST_GREYS
    for symbol in symbols:
        rank = colours.index(symbol.color().rgb())
        grey = round(lightest * (rank / (len(colours) - 1)) ** _GREY_CURVE)
        symbol.setColor(QColor(grey, grey, grey, symbol.color().alpha()))  # noqa: QGS202
        if needs_dashes and isinstance(line := symbol.symbolLayer(0), QgsSimpleLineSymbolLayer):
            line.setPenStyle(_DASHES[rank % len(_DASHES)])
