"""Reads the map styles in styles/, so that the page has the colours and the legends of QGIS."""

import sqlite3
from collections.abc import Iterable
from contextlib import closing
from xml.etree import ElementTree  # nosec B405

from ..runfile.styles import style_text
from .packing import Json


class Style:
    """One of the plugin's own styles, by the name of its file, such as "positions"."""

    def __init__(self, name: str, *, is_venetian: bool = False) -> None:
        root = ElementTree.fromstring(style_text(name, is_venetian=is_venetian))  # nosec B314
        (self._renderer,) = root.findall("renderer-v2")
        self._categories = self._renderer.findall("categories/category")

    def classes(self) -> list[Json]:
        """Each line of the legend: its `value` and `label`, and how it is drawn."""
        return [
            {"value": category.get("value"), "label": category.get("label")}
            | self.symbol(category.get("symbol", ""))
            for category in self._categories
        ]

    def symbol(self, name: str = "0") -> Json:
        """How a symbol is drawn. Of one with several layers, the top one counts."""
        (symbol,) = self._renderer.findall(f"symbols/symbol[@name='{name}']")
        options = {
            option.get("name"): option.attrib["value"]
            for option in symbol.findall(".//layer/Option/Option[@value]")
        }
        has_outline = "outline_color" in options and options.get("outline_style") != "no"
        return {
            "colour": _css_colour(options.get("color") or options["line_color"]),
            "outline": _css_colour(options["outline_color"]) if has_outline else "",
            "shape": options.get("name", "circle"),
            "sizeMm": float(options.get("size", 0)),
        }

    def classes_of(self, column: str, cells: Iterable[str]) -> list[int]:
        """The position among `classes` of each cell of the column that the style reads.

        The style's expression is also SQL, so SQLite works it out. A cell that fits no class gets the last.
        """
        values = [category.get("value") for category in self._categories]
        sql = f"SELECT {self._renderer.get('attr')} FROM (SELECT ? AS {column})"  # nosec B608
        with closing(sqlite3.connect(":memory:")) as db:
            found = [db.execute(sql, [cell]).fetchone()[0] for cell in cells]
        return [values.index(value) if value in values else len(values) - 1 for value in found]


def _css_colour(qgis_colour: str) -> str:
    """A colour of QGIS's, such as 213,94,0,255, as CSS writes it: #d55e00ff."""
    return "#" + bytes(int(channel) for channel in qgis_colour.split(",")[:4]).hex()
