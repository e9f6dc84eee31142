// Paints all that moves: people with their trails, boats with their wakes, and conversations.

import { strokeWith } from "./ground.js";
import { metresGone } from "./run.js";
import { DotImage } from "./stamps.js";
import { paintDot, traceHull, withOpacity } from "./symbols.js";
import { clamp } from "./words.js";

const TRAIL_M = 45;
const TRAILS_FROM_SCALE = 0.18; // from further off, the dot hides its trail
const WAKE_M = 40;
const WAKE = "#ffffffb0";
const BOAT_M = 11;
const FEW_PEOPLE = 200; // who are drawn large
const stillDots = new DotImage();

/** Pixels to a millimetre of the styles. Dots grow as the map zooms in, and shrink in a great crowd. */
function pxAMillimetre(view, count) {
  const forZoom = clamp(4.6 * view.scale ** 0.36, 1.7, 7);
  if (count <= FEW_PEOPLE) return Math.max(forZoom, 4.5) * 1.3;
  return forZoom * clamp((4000 / count) ** 0.2, 0.75, 1.15);
}

/** The people in view: for each class, those who are still and those who move. Also counts everyone. */
function sortIntoClasses(view, frame, colouring) {
  const groups = colouring.classes.map((symbol) => ({ symbol, still: [], moving: [], count: 0 }));
  for (let person = 0; person < frame.run.count; person++) {
    const group = groups[colouring.classOf(person, frame.event[person], frame.seconds)];
    group.count++;
    if (!view.shows(view.column(frame.x[person]), view.row(frame.y[person]), 40)) continue;
    (frame.moving[person] ? group.moving : group.still).push(person);
  }
  return groups;
}

function paintTrails(context, view, frame, { symbol, moving }, widthPx) {
  const { events } = frame.run;
  for (const person of moving) {
    const event = frame.event[person];
    const gone = metresGone(events, event, frame.seconds);
    context.beginPath();
    events.paths.trace(context, view, event, gone - TRAIL_M, gone);
    context.strokeStyle = withOpacity(symbol.colour, 95);
    context.lineWidth = widthPx;
    context.stroke();
  }
}

function paintBoats(context, view, frame) {
  const { voyages } = frame.run;
  const lengthPx = clamp(BOAT_M * view.scale * 2, 13, Math.max(30, BOAT_M * view.scale));
  for (const voyage of frame.voyages) {
    const gone = metresGone(voyages, voyage, frame.seconds);
    const here = voyages.paths.spot(voyage, gone);
    const column = view.column(here.x);
    const row = view.row(here.y);
    if (!view.shows(column, row, lengthPx)) continue;
    if (frame.seconds < voyages.end[voyage]) {
      context.beginPath();
      voyages.paths.trace(context, view, voyage, gone - WAKE_M, gone);
      strokeWith(context, WAKE, lengthPx / 7);
    }
    const stern = voyages.paths.spot(voyage, gone - BOAT_M / 2);
    const bow = voyages.paths.spot(voyage, gone + BOAT_M / 2);
    context.beginPath();
    traceHull(context, column, row, lengthPx, Math.atan2(stern.y - bow.y, bow.x - stern.x));
    context.fillStyle = voyages.classes[voyages.kind[voyage]].colour;
    context.fill();
  }
}

function paintConversations(context, view, frame, millimetre) {
  const { paths, classes, outcome } = frame.run.conversations;
  for (const conversation of frame.conversations) {
    const { x, y } = paths.spot(conversation, 0);
    const symbol = classes[outcome[conversation]];
    paintDot(context, view.column(x), view.row(y), (symbol.sizeMm * millimetre) / 2, symbol);
  }
}

/** Returns how many people are in each class of the colouring. */
export function paintCrowd(context, view, frame, colouring) {
  const millimetre = pxAMillimetre(view, frame.run.count);
  const groups = sortIntoClasses(view, frame, colouring);
  const smallestFirst = groups.toReversed().sort((a, b) => a.symbol.sizeMm - b.symbol.sizeMm);
  const radiusOf = (symbol) => Math.max((symbol.sizeMm * millimetre) / 2, 1.1);

  stillDots.begin(context.canvas);
  for (const { symbol, still } of smallestFirst)
    stillDots.stampPeople(view, frame, still, symbol, radiusOf(symbol));
  context.putImageData(stillDots.image, 0, 0);

  context.lineJoin = "bevel";
  if (view.scale >= TRAILS_FROM_SCALE) {
    for (const group of smallestFirst) paintTrails(context, view, frame, group, millimetre / 2.2);
  }
  paintBoats(context, view, frame);
  paintConversations(context, view, frame, millimetre);
  for (const { symbol, moving } of smallestFirst) {
    for (const person of moving) {
      paintDot(context, view.column(frame.x[person]), view.row(frame.y[person]), radiusOf(symbol), symbol);
    }
  }
  return groups.map((group) => group.count);
}
