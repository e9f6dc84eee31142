"""Writes data/sample_city: ./dev exec python -m venice_sim.tools.sample_city [FOLDER]"""

import sys
from pathlib import Path
from random import Random
from typing import Any

import geopandas as gpd
import pandas as pd

from ...venice_sim_plugin.core.config.folders import SAMPLE_CITY
from .ground import RIO_M, line, make_ground, point
from .tenants import make_rows

SEED = 1740
# The built-in landmarks stand where the real ones do, so the schematic city lies over the real one.
CRS = "EPSG:32633"
RIALTO = (291_635, 5_035_065)


def _layer(rows: list[dict[str, Any]]) -> gpd.GeoDataFrame:
    """The rows as a layer, moved so that their origin lies at the Rialto bridge."""
    frame = gpd.GeoDataFrame(rows, crs=CRS)
    return frame.assign(geometry=frame.translate(*RIALTO), synthetic=True)


def write_city(folder: Path, seed: int = SEED) -> None:
    """Write the city's layers, and the truth about its namesakes, into a folder."""
    random = Random(seed)
    ground = make_ground(random)
    register = _layer(make_rows(ground, random))
    register.insert(0, "uid", [f"SYN-{n:04}" for n in register.index + 1])
    islands = _layer(
        [
            {"name": island.parish, "sestiere": island.sestiere, "geometry": island.shape}
            for island in ground.islands
        ]
    )
    parishes = islands.set_geometry(islands.buffer(RIO_M / 2 + 0.5, join_style="mitre"))
    seats = {island.parish: island for island in ground.islands}
    layers = {
        "register": register.drop(columns=["person", "planted"]),
        "streets": _layer(
            [{"Type": "road", "geometry": line(*ends)} for ends in ground.streets]
            + [{"Type": "traghetto", "geometry": line(*ends)} for ends in ground.ferries]
        ),
        "land": islands[["synthetic", "geometry"]],
        "parishes": parishes.dissolve("name", as_index=False),
        "landmarks": _layer(
            [
                {"name": f"the {kind} of {parish}", "type": kind, "geometry": point(island.campo + shift)}
                for parish, island in seats.items()
                for kind, shift in (("square", 0), ("church", 9j))
                if (parish, kind) != ("Ghetto", "church")
            ]
        ),
    }
    folder.mkdir(parents=True, exist_ok=True)
    for name, layer in layers.items():
        layer.to_file(folder / f"sample_{name}.geojson", COORDINATE_PRECISION=1)
    truth = pd.DataFrame(register[["uid", "person", "planted"]]).dropna()
    truth.to_csv(folder / "sample_truth.csv", index=False, lineterminator="\n")


if __name__ == "__main__":
    write_city(Path(sys.argv[1]) if sys.argv[1:] else SAMPLE_CITY)
