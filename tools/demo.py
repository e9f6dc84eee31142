"""Simulates a day, and writes a run file, a QGIS project, a map and a web player."""

import argparse
from pathlib import Path

from ..venice_sim_plugin.core.base.about import ROOT
from ..venice_sim_plugin.core.runfile.reading import read_run
from .headless import process, qgis

REAL_DATA = """To use the real Venice, fetch its data once, then run the demo again:
  ./dev exec venice-sim download      (in QGIS: Processing Toolbox > Venice Sim > Download data)"""


def main() -> None:
    """Write the four files, and say how to watch the run."""
    parser = argparse.ArgumentParser(prog="./dev demo", description=__doc__)
    parser.add_argument(
        "--data", default="", help="default: VENICE_SIM_DATA, the downloaded data, the sample city"
    )
    parser.add_argument("--out", type=Path, default=ROOT / "demo", help="the folder to write to")
    parser.add_argument("--time", default="12:30", help="the time of day that the map shows")
    arguments = parser.parse_args()
    names = {"OUTPUT": "run.gpkg", "PROJECT": "venice.qgz", "IMAGE": "map.png"}
    files = {key: str(arguments.out.resolve() / name) for key, name in names.items()}
    page = arguments.out.resolve() / "player.html"
    with qgis():
        summary = process("runpipeline", DATA=arguments.data, OUTPUT=files["OUTPUT"])["SUMMARY"]
        process("exportrun", RUN=files["OUTPUT"], TIME=arguments.time, **files)
        player_summary = process("exportplayer", RUN=files["OUTPUT"], OUTPUT=str(page))["SUMMARY"]
    print(
        f"{summary}\n\nRun file  {files['OUTPUT']}\nMap       {files['IMAGE']}\nProject   {files['PROJECT']}"
    )
    print(f"\n{player_summary}\n\nTo watch it, open this in a web browser:\n  {page.as_uri()}")
    print(f"Or, for QGIS, run this, then press play:\n  ./dev qgis {files['PROJECT']}")
    if read_run(files["OUTPUT"]).synthetic:
        print(f"\n{REAL_DATA}")


if __name__ == "__main__":
    main()
