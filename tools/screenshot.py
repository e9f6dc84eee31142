"""Drives a real QGIS through load, run, play and follow, and saves its window."""

import argparse
import os
from pathlib import Path

import numpy as np
import qgis.utils
from qgis.core import QgsPointXY

from . import desktop
from .desktop import click, dock, find, settle, wait

_MIDDAY = 12 * 60 + 30
_DAWN = 4 * 60
_LOOK_WEST_M = 190  # of the boatman, so that the Grand Canal is in the middle


def tour(out: str, every_step: bool) -> None:
    """Inside QGIS: go through the steps, and save the window as `out`, or after every step."""
    iface = qgis.utils.iface

    def save(step: str) -> None:
        if every_step:
            _save_window(Path(out).with_stem(f"{Path(out).stem}-{step}"))

    find("VeniceSimAction").trigger()
    click("load")
    save("load")
    desktop.run()
    wait(1)
    click("play")
    find("scrub").setValue(_MIDDAY)
    save("play")
    walker = _far_walker()
    spot = dock().player.frame.points[walker]
    iface.mapCanvas().setCenter(QgsPointXY(spot.real, spot.imag))
    iface.mapCanvas().zoomScale(1000)
    desktop.click_dot(walker)
    iface.mapCanvas().zoomScale(8000)
    _save_window(Path(out))
    for page in (1, 3, 4):
        find("pages").setCurrentIndex(page)
        save(find("pages").tabText(page).lower())
    find("tabs").setCurrentIndex(find("tabs").count() - 1)
    save("share")


def dawn(out: str) -> None:
    """Inside QGIS: run everyone, and follow a boatman whose load is about to reach the Rialto market."""
    find("VeniceSimAction").trigger()
    click("load")
    find("population").setCurrentText("everyone")
    desktop.run()
    player = dock().player
    player.pause()
    find("scrub").setValue(_DAWN)
    (voyage,) = player.playback.run.query(
        "SELECT agent_id FROM voyages WHERE doing LIKE '%to the Rialto market' AND end_s > ? "
        "ORDER BY end_s LIMIT 1",
        60 * (_DAWN + 2),
    )
    player.ask_for_person(voyage["agent_id"])
    find("pages").setCurrentIndex(1)
    spot = player.frame.points[player.playback.agent_of_id[voyage["agent_id"]]] - _LOOK_WEST_M
    qgis.utils.iface.mapCanvas().setCenter(QgsPointXY(spot.real, spot.imag))
    qgis.utils.iface.mapCanvas().zoomScale(3000)
    _save_window(Path(out))


def _save_window(path: Path) -> None:
    iface = qgis.utils.iface
    iface.messageBar().clearWidgets()
    settle()
    if not iface.mainWindow().grab().save(str(path), quality=90):
        raise OSError(f"{path} cannot be written.")


def _far_walker() -> int:
    """Someone of a known trade and home, well into a long walk near the middle of the crowd."""
    player = dock().player
    frame = player.frame
    agents = player.playback.agents
    start, end = (frame.day.columns[name][frame.rows] for name in ("start_s", "end_s"))
    known = (agents.lives_at_shop == "no") & (agents.category != "unknown")
    midway = np.where(frame.day.moving[frame.rows], (frame.seconds - start) * (end - frame.seconds), 0)
    metres_from_middle = abs(frame.points - frame.points.mean())
    score = midway * np.where(known, 100, 1) / (200 + metres_from_middle) ** 2
    return int(score.argmax())


def main() -> None:
    """Start QGIS, and take the tour in it."""
    parser = argparse.ArgumentParser(prog="./dev screenshot", description=__doc__)
    parser.add_argument("out", type=Path, metavar="OUT.png")
    parser.add_argument(
        "--data", type=Path, help="default: VENICE_SIM_DATA, the downloaded data, the sample city"
    )
    parser.add_argument("--size", type=int, nargs=2, default=desktop.SCREEN, metavar=("WIDTH", "HEIGHT"))
    parser.add_argument("--dark", action="store_true", help="use the Night Mapping theme")
    parser.add_argument("--steps", action="store_true", help="also save each step, as OUT-load.png and so on")
    parser.add_argument("--dawn", action="store_true", help="instead, show everyone's boats at dawn")
    arguments = parser.parse_args()
    if arguments.data:
        os.environ["VENICE_SIM_DATA"] = str(arguments.data.resolve())
    arguments.out.parent.mkdir(parents=True, exist_ok=True)
    out = str(arguments.out.resolve())
    window = {"size": tuple(arguments.size), "dark": arguments.dark}
    if arguments.dawn:
        desktop.launch(f"{__package__}.screenshot:dawn", out, **window)
    else:
        desktop.launch(f"{__package__}.screenshot:tour", out, arguments.steps, **window)
    print(out)


if __name__ == "__main__":
    main()
