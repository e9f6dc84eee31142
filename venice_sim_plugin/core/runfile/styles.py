"""The map styles in styles/, which QGIS, the run file and the web player share."""

from collections.abc import Iterator

from ..base.about import STYLES

# The files suit any city. These labels of their legends read otherwise in Venice.
_LABELS_IN_VENICE = {
    "Private boat": "Gondola",
    "Districts, parishes and canals": "Sestieri, parishes and canals",
}


def style_text(style: str, *, is_venetian: bool = False) -> str:
    """The QML of a style, which is named as its file is. It is empty if there is no such file."""
    path = STYLES / f"{style}.qml"
    if not path.exists():
        return ""
    text = path.read_text(encoding="utf-8")
    if is_venetian:
        for label, venetian_label in _LABELS_IN_VENICE.items():
            text = text.replace(f'label="{label}"', f'label="{venetian_label}"')
    return text


def style_rows(style_by_layer: dict[str, str], *, is_venetian: bool = False) -> Iterator[dict[str, object]]:
    """Rows of the table `layer_styles`, in which QGIS looks for each layer's default style.

    A layer whose style has no file gets no row.
    """
    for layer, style in style_by_layer.items():
        if text := style_text(style, is_venetian=is_venetian):
            yield {
                "f_table_catalog": "",
                "f_table_schema": "",
                "f_table_name": layer,
                "f_geometry_column": "geom",
                "styleName": style,
                "styleQML": text,
                "useAsDefault": True,
                "styleSLD": "",
                "description": "",
                "owner": "",
                "ui": "",
                "update_time": "",
            }
