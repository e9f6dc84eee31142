"""Saves a stretch of a run as an animated GIF, or as numbered frames."""

from __future__ import annotations

import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from qgis.core import QgsLayerTreeGroup, QgsPrintLayout

from ..core.base.errors import InputError
from ..core.base.feedback import Feedback
from ..core.base.files import copy_file, replacing
from ..core.base.guard import Target, guard
from ..core.base.output_kinds import ANIMATION, PICTURE, SIGNATURE
from .layout_items import save_image
from .live import LiveLayers
from .sheets import PAGE_WIDTH_MM, set_time
from .translation import tr

if TYPE_CHECKING:
    from ..core.analysis.playback import Playback

MOST_FRAMES = 1500
_FRAME_MS = 100  # how long the GIF shows each frame
_PALETTE_COLOURS = 255
_FOR_EVER = 0  # as a GIF's number of loops
_MM_AN_INCH = 25.4
_DRAWING_SHARE = 0.9  # of the job's progress; the rest is for saving


def save_animation(
    playback: Playback,
    group: QgsLayerTreeGroup,
    sheet: QgsPrintLayout,
    *,
    times_s: Sequence[int],
    width_pixels: int,
    gif: Path | None,
    frames_folder: Path | None,
    feedback: Feedback,
) -> None:
    """Draw the sheet at each time, and save the frames as a GIF, in a folder, or both.

    `group` holds the run's layers, which the sheet's map shows. The frames are drawn into a scratch folder
    first, so that a cancelled job leaves nothing behind.
    """
    _check_frame_count(len(times_s))
    if frames_folder:
        _check_folder(frames_folder)

    dpi = width_pixels / PAGE_WIDTH_MM * _MM_AN_INCH
    live_layers = LiveLayers(playback, group)
    with tempfile.TemporaryDirectory() as scratch:
        frames = []
        for number, seconds in enumerate(times_s):
            feedback.progress(_DRAWING_SHARE * number / len(times_s))
            live_layers.show(playback.at(seconds))
            set_time(sheet, playback.run, seconds)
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
