// The keys. The dialog About lists them.

import { byId } from "./dom.js";
import { followAt } from "./gestures.js";
import { ZOOM_STEP } from "./map.js";

const PAN_STEP_PX = 80;
const TIME_STEP_S = 600;

let lastClicked = null; // a button keeps the focus after a click, but Space should then still play

/** Whether the control in focus has its own use for a key. */
function isTaken({ target, key }) {
  if (target.closest("dialog, select, input:not([type=range])")) return true;
  if (key === " ") return target.matches("button, summary") && !target.contains(lastClicked);
  if (key === "Enter") return target.id !== "map";
  return key.startsWith("Arrow") && Boolean(target.closest("input, #tabs, #page"));
}

export function setUpKeyboard(player) {
  const { view } = player;
  const actions = {
    " ": () => player.setPlaying(!player.playing),
    ",": () => player.seek(player.seconds - TIME_STEP_S),
    ".": () => player.seek(player.seconds + TIME_STEP_S),
    s: () => player.changeSpeed(-1),
    f: () => player.changeSpeed(1),
    arrowleft: () => player.pan(PAN_STEP_PX, 0),
    arrowright: () => player.pan(-PAN_STEP_PX, 0),
    arrowup: () => player.pan(0, PAN_STEP_PX),
    arrowdown: () => player.pan(0, -PAN_STEP_PX),
    "+": () => player.zoom(ZOOM_STEP),
    "=": () => player.zoom(ZOOM_STEP),
    "-": () => player.zoom(1 / ZOOM_STEP),
    0: () => player.showCity(),
    "/": () => byId("search").focus(),
    "?": () => byId("about").showModal(),
    enter: () => followAt(player, { column: view.width / 2, row: view.height / 2 }, Infinity),
    escape: () => byId("unfollow").click(),
  };
  document.addEventListener("pointerdown", (event) => {
    lastClicked = event.target;
  });
  document.addEventListener("keydown", (event) => {
    if (event.key === "Tab") lastClicked = null;
    const action = actions[event.key?.toLowerCase()];
    if (!action || event.ctrlKey || event.metaKey || event.altKey || isTaken(event)) return;
    event.preventDefault();
    action();
  });
}
