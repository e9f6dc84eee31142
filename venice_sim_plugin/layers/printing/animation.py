"""Saves a stretch of a run as an animated GIF, or as numbered frames."""

import tempfile
from pathlib import Path

from qgis.core import QgsLayerTreeGroup

from ...core.base.errors import InputError
from ...core.base.feedback import Feedback
from ...core.base.files import copy_file, replacing
from ...core.base.guard import Target, guard
from ...core.base.output_kinds import ANIMATION, PICTURE, SIGNATURE
from ..live import LiveLayers
from ..run_layers import CROWDS
from ..translation import tr
from .items import MM_AN_INCH
from .papers import A4
from .saving import save_image
from .scenes import DOTS, Scene
from .sheets import Look, map_sheet, set_time
from .still_crowds import shows_crowds

MOST_FRAMES = 1500
_FRAME_MS = 100  # how long the GIF shows each frame
_PALETTE_COLOURS = 255
_FOR_EVER = 0  # as a GIF's number of loops
_DRAWING_SHARE = 0.9  # of the job's progress; the rest is for saving


def save_animation(
    scene: Scene,
    *,
    step_s: int,
    width_pixels: int,
    gif: Path | None,
    frames_folder: Path | None,
    feedback: Feedback,
) -> None:
    """Draw a run's scene at each step from its moment to its end, and save a GIF, frames, or both.

    The scene's moving layers are changed, so they must be copies: see `with_own_copies`. The frames are drawn
    into a scratch folder first, so that a cancelled job leaves nothing behind.
    """
    from ...core.analysis.playback import Playback

    times_s = range(scene.seconds, scene.until_s, step_s)
    _check_frame_count(len(times_s))
    if frames_folder:
        _check_folder(frames_folder)
    if scene.run is None or not scene.shows_a_moment:
        raise InputError(tr("Nothing on the map would move. Tick the layer People in the Layers panel."))

    playback = Playback(scene.run)
    scene = scene.without(*DOTS) if shows_crowds(scene) else scene.without(CROWDS)
    group = QgsLayerTreeGroup()
    for layer in scene.layers:
        group.addLayer(layer)
    if (crowds := scene.layer(CROWDS)) is not None:
        crowds.setScaleBasedVisibility(False)
    live_layers = LiveLayers(playback, group)
    sheet = map_sheet(scene, Look())
    dpi = width_pixels / A4.width_mm * MM_AN_INCH
    with tempfile.TemporaryDirectory() as scratch:
        frames = []
        for number, seconds in enumerate(times_s):
            feedback.progress(_DRAWING_SHARE * number / len(times_s))
            live_layers.show(playback.at(seconds))
            set_time(sheet, scene, seconds)
            frame = Path(scratch, _frame_name(number))
            save_image(sheet, frame, dpi)
            frames.append(frame)

        if gif:
            _save_gif(frames, gif)
        if frames_folder:
            for frame in frames:
                copy_file(frame, frames_folder / frame.name, PICTURE)


def _frame_name(number: int) -> str:
    return f"frame_{number:04}.png"


def _check_frame_count(count: int) -> None:
    if not 0 < count <= MOST_FRAMES:
        message = tr(
            "The animation would have {count} frames, and may have from 1 to {most}. "
            "Make it end after it starts, shorten it, or take longer steps."
        )
        raise InputError(message.format(count=f"{count:,}", most=f"{MOST_FRAMES:,}"))


def _check_folder(folder: Path) -> None:
    """Refuse a folder that cannot be written to, or whose earlier frames would mix with the new ones."""
    if any(folder.glob("frame_*.png")):
        raise InputError(tr("{folder} already holds frames. Choose an empty folder.").format(folder=folder))
    guard([Target(folder / _frame_name(0), PICTURE)])


def _save_gif(frames: list[Path], path: Path) -> None:
    """Join the frames into a GIF.

    All share the first frame's palette, so that only what moves is stored. That frame has every colour,
    thanks to the legend.
    """
    from PIL import Image

    palette = Image.open(frames[0]).convert("RGB").quantize(_PALETTE_COLOURS, Image.Quantize.FASTOCTREE)

    def in_palette(frame: Path) -> Image.Image:
        return Image.open(frame).convert("RGB").quantize(palette=palette, dither=Image.Dither.NONE)

    with replacing(path, ANIMATION) as draft:
        first_image = in_palette(frames[0])
        later_images = (in_palette(frame) for frame in frames[1:])  # each is read only when its turn comes
        first_image.save(
            draft,
            "GIF",
            save_all=True,
            append_images=later_images,
            duration=_FRAME_MS,
            loop=_FOR_EVER,
            comment=SIGNATURE,
        )
