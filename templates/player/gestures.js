// The mouse and the fingers on the map: drag, pinch, wheel, tap and hover.

import { byId, make } from "./dom.js";
import { ZOOM_STEP } from "./map.js";

const TAP_SLIP_PX = 7; // a pointer that moves further is dragging
const REACH_PX = { mouse: 10, finger: 24 };

function pixelOf(event) {
  const box = byId("map").getBoundingClientRect();
  return { column: event.clientX - box.left, row: event.clientY - box.top };
}

/** The middle of one or two pointers, and how far apart they are. */
function gripOf(pointers) {
  const [first, second = first] = pointers.values();
  return {
    column: (first.column + second.column) / 2,
    row: (first.row + second.row) / 2,
    spread: Math.hypot(first.column - second.column, first.row - second.row),
  };
}

/** Follows whoever is at a pixel. Where several share the spot, each tap takes the next. */
export function followAt(player, { column, row }, reachPx) {
  const people = player.frame.nearest(player.view, column, row, reachPx);
  if (people.length) player.follow(people[(people.indexOf(player.followed) + 1) % people.length]);
}

function showTip(player, { column, row }) {
  const { run, frame, view } = player;
  const [person, ...others] = frame.nearest(view, column, row, REACH_PX.mouse);
  const tip = byId("tip");
  tip.hidden = person === undefined;
  byId("map").classList.toggle("over-someone", !tip.hidden);
  if (tip.hidden) return;
  tip.replaceChildren(
    make("b", run.names[person]),
    make("span", `${run.people.trade[person]}, ${run.events.doing[frame.event[person]]}`),
    others.length ? make("small", `and ${others.length} more here`) : "",
  );
  const left = Math.min(column + 14, view.width - tip.offsetWidth);
  tip.style.translate = `${left}px ${Math.min(row + 16, view.height - tip.offsetHeight)}px`;
}

export function setUpGestures(player) {
  const map = byId("map");
  const pointers = new Map(); // those that are down, each with its pixel
  let tapAt = null; // where a press began, for as long as it may be a tap

  map.addEventListener("pointerdown", (event) => {
    if (event.button !== 0) return;
    map.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, pixelOf(event));
    tapAt = pointers.size === 1 ? pixelOf(event) : null;
    byId("tip").hidden = true;
  });

  map.addEventListener("pointermove", (event) => {
    const pixel = pixelOf(event);
    if (!pointers.has(event.pointerId)) {
      if (event.pointerType === "mouse") showTip(player, pixel);
      return;
    }
    if (tapAt && Math.hypot(pixel.column - tapAt.column, pixel.row - tapAt.row) < TAP_SLIP_PX) return;
    tapAt = null;
    const before = gripOf(pointers);
    pointers.set(event.pointerId, pixel);
    const after = gripOf(pointers);
    const isPinch = before.spread > 0 && after.spread > 0;
    if (!(isPinch && player.keepsInView)) player.pan(after.column - before.column, after.row - before.row);
    if (isPinch) player.zoom(after.spread / before.spread, after.column, after.row);
  });

  for (const name of ["pointerup", "pointercancel"]) {
    map.addEventListener(name, (event) => pointers.delete(event.pointerId));
  }
  map.addEventListener("click", (event) => {
    if (tapAt) followAt(player, tapAt, event.pointerType === "mouse" ? REACH_PX.mouse : REACH_PX.finger);
    tapAt = null;
  });
  map.addEventListener("pointerleave", () => {
    byId("tip").hidden = true;
  });

  map.addEventListener("dblclick", (event) => {
    const { column, row } = pixelOf(event);
    player.zoom(ZOOM_STEP, column, row);
  });
  const zoomByWheel = (event) => {
    event.preventDefault();
    const { column, row } = pixelOf(event);
    const pixels = event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : event.deltaY * 30;
    const isTouchpadPinch = event.ctrlKey;
    player.zoom(Math.exp(-pixels / (isTouchpadPinch ? 100 : 400)), column, row);
  };
  map.addEventListener("wheel", zoomByWheel, { passive: false });
}
