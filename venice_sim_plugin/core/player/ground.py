"""What the page's map shows beneath the people: land, streets, names, and a scenario's areas."""

from base64 import b64encode

from ..config.terms import NEUTRAL_TERMS, VENETIAN_TERMS
from ..runfile.reading import Run
from .backdrop import Backdrop
from .packing import Json, pack_paths
from .shapes import drawn_rows, lines_of, rows_with_shapes
from .symbols import Style


def ground(run: Run) -> Json:
    """The base map. The shore takes the place of the land; with neither, any waterways are drawn."""
    land = drawn_rows(run, "shore") or drawn_rows(run, "land")
    waterways = [] if land else drawn_rows(run, "waterways")
    streets = drawn_rows(run, "streets")
    return {
        "land": pack_paths(lines_of(row["shape"] for row in land)),
        "waterways": pack_paths(lines_of(row["shape"] for row in waterways)),
        "streets": pack_paths(lines_of(row["shape"] for row in streets if row["means"] != "ferry")),
        "ferries": pack_paths(lines_of(row["shape"] for row in streets if row["means"] == "ferry")),
        "names": _names(run),
        "areas": _areas(run),
        "areaSymbol": Style("scenario_areas").symbol(),
    }


def packed_backdrop(backdrop: Backdrop | None) -> Json | None:
    """The backdrop, with its picture as text."""
    if backdrop is None:
        return None
    return backdrop._asdict() | {"jpeg": b64encode(backdrop.jpeg).decode("ascii")}


def _names(run: Run) -> list[Json]:
    return [
        {
            "text": row["name"],
            "kind": NEUTRAL_TERMS.district if row["kind"] == VENETIAN_TERMS.district else row["kind"],
            "x": round(row["shape"].x, 1),
            "y": round(row["shape"].y, 1),
            "angle": round(row["angle"] or 0),
            "sizeM": round(row["size_m"] or 0),
        }
        for row in drawn_rows(run, "names")
    ]


def _areas(run: Run) -> list[Json]:
    """Each rule of the scenario. One that holds everywhere has no rings."""
    areas = []
    for row in rows_with_shapes(run, "scenario_areas"):
        effect = "curfew" if row["what"] == "curfew" else f"{row['what']} closed"
        rings = [] if row["shape"] is None else lines_of([row["shape"]])
        areas.append({"name": row["name"], "rule": f"{effect}, {row['period']}", "rings": pack_paths(rings)})
    return areas
