// Paints the base map: water, land, streets, ferries, and a scenario's areas.

import { clamp } from "./words.js";

const WATER = "#cfe2ea";
const SHALLOWS = "#dcebf0";
const LAND = "#f8f4ea";
const SHORE = "#a9c1cc";
const STREET = "#d3c8b1";
const FERRY = "#5d8fa8";
const NEAR_SCALE = 0.6; // round ends and corners are slow, and show only from this near

export const strokeAsFerry = (context) => strokeWith(context, FERRY, 0.8, [3, 4]);

export function strokeWith(context, colour, widthPx, dashes) {
  context.strokeStyle = colour;
  context.lineWidth = widthPx;
  if (dashes) context.setLineDash(dashes);
  context.stroke();
  if (dashes) context.setLineDash([]);
}

export function paintGround(context, view, ground) {
  context.fillStyle = ground.land.count ? WATER : LAND;
  context.fillRect(0, 0, view.width, view.height);
  context.lineJoin = view.scale > NEAR_SCALE ? "round" : "bevel";

  ground.land.traceAll(context, view);
  strokeWith(context, SHALLOWS, clamp(22 * view.scale, 5, 14));
  context.fillStyle = LAND;
  context.fill("evenodd");
  strokeWith(context, SHORE, 0.8);

  ground.waterways.traceAll(context, view);
  strokeWith(context, WATER, Math.max(6 * view.scale, 1.5));
  ground.ferries.traceAll(context, view);
  strokeAsFerry(context);
  ground.streets.traceAll(context, view);
  context.lineCap = view.scale > NEAR_SCALE ? "round" : "butt";
  strokeWith(context, STREET, clamp(2.2 * view.scale, 0.7, 9));
  context.lineCap = "butt";

  for (const area of ground.areas) {
    area.rings.traceAll(context, view);
    context.fillStyle = ground.areaSymbol.colour;
    context.fill("evenodd");
    strokeWith(context, ground.areaSymbol.outline, 1.5, [6, 3]);
  }
}
