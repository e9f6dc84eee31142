// Stamps many dots straight into an image's pixels, which is several times quicker than a canvas draws them.

import { blankCanvas, pixelDensity } from "./dom.js";
import { paintDot } from "./symbols.js";

const ROW_STRIDE = 2 ** 15; // more pixels than any row has
const stamps = new Map();

/** The pixels of a dot, as a square image. */
function stampOf(symbol, radius) {
  const rounded = Math.round(radius * 4) / 4;
  const key = [symbol.shape, symbol.colour, symbol.outline, rounded, pixelDensity()].join();
  if (!stamps.has(key)) {
    const canvas = document.createElement("canvas");
    const half = Math.ceil(rounded * (symbol.shape === "diamond" ? 1.2 : 1) + (symbol.outline ? 0.7 : 0));
    const context = blankCanvas(canvas, 2 * half, 2 * half);
    paintDot(context, half, half, rounded, symbol);
    stamps.set(key, context.getImageData(0, 0, canvas.width, canvas.height));
  }
  return stamps.get(key);
}

/** Lays a stamp over an image. Each pixel is four bytes: red, green, blue and opacity. */
function press(image, stamp, left, top) {
  const below = image.data;
  const above = stamp.data;
  const side = stamp.width;
  const endRow = Math.min(side, image.height - top);
  const endColumn = Math.min(side, image.width - left);
  const firstColumn = Math.max(0, -left);
  for (let row = Math.max(0, -top); row < endRow; row++) {
    let from = 4 * (row * side + firstColumn);
    let to = 4 * ((top + row) * image.width + left + firstColumn);
    for (let column = firstColumn; column < endColumn; column++, from += 4, to += 4) {
      const opacity = above[from + 3];
      if (opacity === 0) continue;
      const together = opacity + below[to + 3] * (1 - opacity / 255);
      const share = opacity / together;
      below[to] += (above[from] - below[to]) * share;
      below[to + 1] += (above[from + 1] - below[to + 1]) * share;
      below[to + 2] += (above[from + 2] - below[to + 2]) * share;
      below[to + 3] = together;
    }
  }
}

/** An image of a canvas's size, which is kept from frame to frame. */
export class DotImage {
  begin(canvas) {
    if (this.image?.width === canvas.width && this.image.height === canvas.height) this.image.data.fill(0);
    else this.image = new ImageData(canvas.width, canvas.height);
  }

  stampPeople(view, frame, people, symbol, radius) {
    const stamp = stampOf(symbol, radius);
    const density = pixelDensity();
    const half = stamp.width / 2;
    const stamped = new Set(); // a dot on its like would only make the edge ragged
    for (const person of people) {
      const left = Math.round(view.column(frame.x[person]) * density - half);
      const top = Math.round(view.row(frame.y[person]) * density - half);
      const pixel = top * ROW_STRIDE + left;
      if (!stamped.has(pixel)) press(this.image, stamp, left, top);
      stamped.add(pixel);
    }
  }
}
