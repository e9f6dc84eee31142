// A canvas whose picture depends only on the view, and is slow to draw.
// It is drawn larger than the map. While the view moves a little, the browser slides and stretches it.

import { blankCanvas } from "./dom.js";

const SLIDING_MARGIN_PX = 160;
const SETTLES_IN_MS = 140;
const MOST_STRETCH = 1.8;

export class SlidingCanvas {
  /** `paint(context, view)` draws the picture. */
  constructor(canvas, paint) {
    this.canvas = canvas;
    this.paint = paint;
  }

  show(view) {
    if (!this.drawn || this.isOutrun(view)) this.draw(view);
    const { left, top, stretch } = this.placeIn(view);
    const transform = `translate(${left}px, ${top}px) scale(${stretch})`;
    if (transform === this.transform) return;
    this.transform = transform;
    this.canvas.style.transform = transform;
    if (view.scale === this.lastScale) return;
    this.lastScale = view.scale;
    clearTimeout(this.timer);
    if (stretch !== 1) this.timer = setTimeout(() => this.sharpen(view), SETTLES_IN_MS);
  }

  sharpen(view) {
    this.draw(view);
    this.show(view);
  }

  draw(view) {
    this.drawn = view.widened(SLIDING_MARGIN_PX);
    this.paint(blankCanvas(this.canvas, this.drawn.width, this.drawn.height), this.drawn);
  }

  placeIn(view) {
    const stretch = view.scale / this.drawn.scale;
    const width = this.drawn.width * stretch;
    const height = this.drawn.height * stretch;
    const left = Math.round(view.column(this.drawn.x) - width / 2);
    const top = Math.round(view.row(this.drawn.y) - height / 2);
    return { left, top, width, height, stretch };
  }

  /** Whether the picture no longer covers the map, or has become too coarse. */
  isOutrun(view) {
    const { left, top, width, height, stretch } = this.placeIn(view);
    const covers = left <= 0 && top <= 0 && left + width >= view.width && top + height >= view.height;
    return !covers || stretch > MOST_STRETCH;
  }
}
