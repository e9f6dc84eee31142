// Paints the base map: water, land, any backdrop, streets, ferries, and a scenario's areas.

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

/** The user's historical map, with its `picture` decoded. It is null if there is none. */
export async function unpackBackdrop(backdrop) {
  if (!backdrop) return null;
  const bytes = Uint8Array.from(atob(backdrop.jpeg), (letter) => letter.charCodeAt(0));
  return { ...backdrop, picture: await createImageBitmap(new Blob([bytes])) };
}

function paintBackdrop(context, view, { picture, west, south, east, north }) {
  const [width, height] = [(east - west) * view.scale, (north - south) * view.scale];
  context.drawImage(picture, view.column(west), view.row(north), width, height);
}

export function paintGround(context, view, ground, backdrop) {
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
  if (backdrop) paintBackdrop(context, view, backdrop);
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
