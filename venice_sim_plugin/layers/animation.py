"""A stretch of a run as an animated GIF, or as numbered frames."""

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

if TYPE_CHECKING:
    from ..core.analysis.playback import Playback

MOST_FRAMES = 1500
_FRAME_MS = 100


def save_animation(
    playback: Playback,
    group: QgsLayerTreeGroup,
    sheet: QgsPrintLayout,
    times: Sequence[int],
    width: int,
    files: tuple[Path | None, Path | None],
    feedback: Feedback,
) -> None:
    """Draw the sheet at each time. `files` are the GIF and the folder for frames; either may be None."""
    gif, folder = files
    if not 0 < len(times) <= MOST_FRAMES:
        raise InputError(
            f"The animation would have {len(times):,} frames, and may have from 1 to {MOST_FRAMES:,}. "
            "Make it end after it starts, shorten it, or take longer steps."
        )
    if folder and any(folder.glob("frame_*.png")):
        raise InputError(f"{folder} already holds frames. Choose an empty folder.")
    if folder:
        guard([Target(folder / "frame_0000.png", PICTURE)])
    live = LiveLayers(playback, group)
    with tempfile.TemporaryDirectory() as scratch:
        frames = [Path(scratch, f"frame_{n:04}.png") for n in range(len(times))]
        for number, (seconds, frame) in enumerate(zip(times, frames, strict=True)):
            feedback.progress(0.9 * number / len(times))
            live.show(playback.at(seconds))
            set_time(sheet, playback.run, seconds)
            save_image(sheet, frame, width / PAGE_WIDTH_MM * 25.4)
        if gif:
            _save_gif(frames, gif)
        if folder:
            for frame in frames:
                copy_file(frame, folder / frame.name, PICTURE)


def _save_gif(frames: list[Path], path: Path) -> None:
    """One palette for all frames, so that only what moves is stored. The legend puts every colour in it."""
    from PIL import Image

    first = Image.open(frames[0]).convert("RGB").quantize(255, Image.Quantize.FASTOCTREE)
    others = (
        Image.open(each).convert("RGB").quantize(palette=first, dither=Image.Dither.NONE) for each in frames
    )
    with replacing(path, ANIMATION) as draft:
        next(others).save(
            draft, "GIF", save_all=True, append_images=others, duration=_FRAME_MS, loop=0, comment=SIGNATURE
        )
