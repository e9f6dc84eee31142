// Which part of the city the map shows, and how its metres become pixels.

import { clamp } from "./words.js";

const MOST_PX_A_METRE = 12;

export class View {
  x = 0; // of its middle
  y = 0;
  scale = 1; // pixels to a metre
  width = 1; // in pixels
  height = 1;

  /** `city` is the box that the view never quite leaves. */
  constructor(city) {
    this.city = city;
  }

  column(x) {
    return (x - this.x) * this.scale + this.width / 2;
  }

  row(y) {
    return (this.y - y) * this.scale + this.height / 2;
  }

  /** Whether a pixel is on the map, or within a margin of it. */
  shows(column, row, margin) {
    return column > -margin && column < this.width + margin && row > -margin && row < this.height + margin;
  }

  moveTo(x, y, scale = this.scale) {
    this.x = clamp(x, this.city.west, this.city.east);
    this.y = clamp(y, this.city.south, this.city.north);
    this.scale = this.allowedScale(scale);
  }

  panBy(columns, rows) {
    this.moveTo(this.x - columns / this.scale, this.y + rows / this.scale);
  }

  /** Zooms so that whatever is at a pixel stays there. */
  zoomBy(factor, column = this.width / 2, row = this.height / 2) {
    const scale = this.allowedScale(this.scale * factor);
    const shift = 1 / this.scale - 1 / scale;
    this.moveTo(this.x + (column - this.width / 2) * shift, this.y - (row - this.height / 2) * shift, scale);
  }

  /** Shows a whole box, which fills this share of the map. */
  fit(box, share) {
    this.moveTo((box.west + box.east) / 2, (box.south + box.north) / 2, this.scaleFor(box) * share);
  }

  scaleFor(box) {
    const leastM = 150;
    const across = this.width / Math.max(box.east - box.west, leastM);
    return Math.min(across, this.height / Math.max(box.north - box.south, leastM));
  }

  allowedScale(scale) {
    return clamp(scale, this.scaleFor(this.city) / 2, MOST_PX_A_METRE);
  }

  /** A copy with a margin on every side. */
  widened(marginPx) {
    const size = { width: this.width + 2 * marginPx, height: this.height + 2 * marginPx };
    return Object.assign(new View(this.city), this, size);
  }
}
