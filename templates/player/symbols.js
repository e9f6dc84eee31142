// The marks of the map and its legend: dots, boats and the rings round conversations.

import { strokeWith } from "./ground.js";

/** A colour of the styles, such as #d55e00ff, with another opacity from 0 to 255. */
export const withOpacity = (colour, opacity) => colour.slice(0, 7) + opacity.toString(16).padStart(2, "0");

export function paintDot(context, column, row, radius, { shape, colour, outline }) {
  context.beginPath();
  if (shape === "square") {
    context.rect(column - radius * 0.85, row - radius * 0.85, radius * 1.7, radius * 1.7);
  } else if (shape === "diamond") {
    const reach = radius * 1.2;
    context.moveTo(column - reach, row);
    context.lineTo(column, row - reach);
    context.lineTo(column + reach, row);
    context.lineTo(column, row + reach);
    context.closePath();
  } else {
    context.arc(column, row, radius, 0, 2 * Math.PI);
  }
  context.fillStyle = colour;
  context.fill();
  if (outline) strokeWith(context, outline, Math.min(radius / 3.5, 1.3));
}

/** Adds a hull, pointed at both ends, to what a canvas is about to fill. `heading` is in radians. */
export function traceHull(context, column, row, lengthPx, heading) {
  const aheadX = (Math.cos(heading) * lengthPx) / 2;
  const aheadY = (Math.sin(heading) * lengthPx) / 2;
  const beam = 0.46;
  context.moveTo(column + aheadX, row + aheadY);
  context.quadraticCurveTo(column - aheadY * beam, row + aheadX * beam, column - aheadX, row - aheadY);
  context.quadraticCurveTo(column + aheadY * beam, row - aheadX * beam, column + aheadX, row + aheadY);
}
