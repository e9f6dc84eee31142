"""Times the dock's frames in a real QGIS, for all the extract's merchants, and its pauses during a run."""

import os
import statistics
import time
from collections.abc import Callable
from itertools import pairwise

import qgis.utils
from qgis.core import QgsFeature, QgsGeometry, QgsMapRendererParallelJob, QgsPoint, QgsVectorLayer
from qgis.PyQt.QtCore import QSize, QTimer

from ..tools import desktop
from ..venice_sim_plugin.layers.run_groups import layer_in
from ..venice_sim_plugin.layers.temporal import moment
from .measuring import venice

LEAST_GAIN = 40
MOST_GROWTH = 1.5
_HOURS = (7.5, 10, 12.5, 15, 18.5)
_FRAMES_AN_HOUR = 12


def frame_ms(layers: list[QgsVectorLayer], advance: Callable[[], None]) -> float:
    """The time to move the clock, and draw the layers at 1600 by 1000."""
    start = time.perf_counter()
    advance()
    settings = qgis.utils.iface.mapCanvas().mapSettings()
    settings.setLayers(layers)
    settings.setOutputSize(QSize(1600, 1000))
    job = QgsMapRendererParallelJob(settings)
    job.start()
    job.waitForFinished()
    return 1000 * (time.perf_counter() - start)


def dock_ms(day: int) -> float:
    """The mean time of a frame, with all that the dock does for it."""
    player = desktop.dock().player
    times = []
    layers = [player.layer, layer_in(player.group, "trips")]
    for hour in _HOURS:
        player.seek((24 * day + hour) * 3600)
        step = qgis.utils.iface.mapCanvas().temporalController().next
        times += [frame_ms(layers, step) for _ in range(_FRAMES_AN_HOUR)]
    return statistics.mean(times)


def baseline_ms() -> float:
    """A frame's time for a memory layer with a point an agent a minute, a plain symbol and no trails."""
    player = desktop.dock().player
    run = player.playback.run
    crs = player.layer.crs().authid()
    layer = QgsVectorLayer(f"Point?crs={crs}&field=start:datetime&field=end:datetime", "", "memory")
    for seconds in range(0, run.duration_s, 60):
        times = [moment(run, seconds), moment(run, seconds + 60)]
        features = []
        for point in player.playback.at(seconds).points.tolist():
            feature = QgsFeature()
            feature.setGeometry(QgsGeometry(QgsPoint(point.real, point.imag)))
            feature.setAttributes(times)
            features.append(feature)
        layer.dataProvider().addFeatures(features)
    timing = layer.temporalProperties()
    timing.setMode(timing.TemporalMode.ModeFeatureDateTimeStartAndEndFromFields)
    timing.setStartField("start")
    timing.setEndField("end")
    timing.setIsActive(True)
    return min(frame_ms([layer], lambda: None) for _ in range(2))


def run_days(days: int) -> list[float]:
    """Click Run. Returns the gaps, in ms, between the ticks of a 10 ms timer until it plays."""
    ticks = []
    timer = QTimer(interval=10)
    bar = desktop.find("progress")
    timer.timeout.connect(lambda: ticks.append(time.perf_counter()) if bar.isVisible() else None)
    desktop.find("days").setValue(days)
    desktop.click("run")
    timer.start()
    desktop.wait_until(lambda: not bar.isVisible())
    ticks.append(time.perf_counter())
    timer.stop()
    desktop.dock().player.pause()
    desktop.settle()
    return [1000 * (later - earlier) for earlier, later in pairwise(ticks)]


def measure() -> dict[str, float]:
    """Inside QGIS: run a week and a day, and return the times in milliseconds."""
    canvas = qgis.utils.iface.mapCanvas()
    desktop.find("VeniceSimAction").trigger()
    desktop.click("load")
    desktop.settle()
    *gaps, opening = run_days(7)
    canvas.setRenderFlag(False)
    week = min(dock_ms(day) for day in (0, 3, 6))
    run_days(1)
    day = min(dock_ms(0) for _ in range(3))
    figures = {"agents": len(desktop.dock().player.playback.agents), "day": day, "week": week}
    return figures | {
        "median": statistics.median(gaps),
        "longest": max(gaps),
        "opening": opening,
        "baseline": baseline_ms(),
    }


def main() -> bool:
    """Print the figures, and return whether one is over its limit."""
    os.environ["VENICE_SIM_DATA"] = str(venice())
    ms = desktop.launch(f"{__name__}:measure")
    gain = ms["baseline"] / ms["day"]
    growth = ms["week"] / ms["day"]
    print(
        "A frame of {agents:,} merchants: {day:.0f} ms in a day's run, {week:.0f} ms in a week's, "
        "{baseline:,.0f} ms with a point an agent a minute".format(**ms)
    )
    print(f"Baseline / dock: {gain:.0f} (at least {LEAST_GAIN})")
    print(f"Week / day: {growth:.2f} (at most {MOST_GROWTH})")
    print(
        "During the week's run the window waits {longest:.0f} ms at most, usually {median:.0f}".format(**ms)
    )
    print("Opening it takes {opening:.0f} ms".format(**ms))
    return bool(gain < LEAST_GAIN or growth > MOST_GROWTH)
