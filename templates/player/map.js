// The map: its layers, the night, the scale bar and the zoom buttons.

import { paintCrowd } from "./crowd.js";
import { blankCanvas, byId, setText } from "./dom.js";
import { paintGround } from "./ground.js";
import { paintNames } from "./names.js";
import { paintRoute } from "./route.js";
import { SlidingCanvas } from "./sliding.js";
import { clamp, DAY_S, withCommas } from "./words.js";

export const ZOOM_STEP = 1.6;
const TWILIGHT_MIN = 70;

/** From 0 by day to 1 by night. */
function darkness({ sunrise, sunset }, seconds) {
  const minute = (seconds % DAY_S) / 60;
  const minutesIntoNight = Math.max(sunrise - minute, minute - sunset);
  return clamp(minutesIntoNight / TWILIGHT_MIN + 0.25, 0, 1);
}

function showScale(view) {
  const mostM = 110 / view.scale;
  const power = 10 ** Math.floor(Math.log10(mostM));
  const metres = [5, 2, 1].map((digit) => digit * power).find((length) => length <= mostM);
  byId("scale").style.width = `${Math.round(metres * view.scale)}px`;
  setText(byId("scale"), `${withCommas(metres)} m`);
}

/** Each frame leaves the `counts` of the legend's classes on the player, and the `namesShown`. */
export function setUpMap(player) {
  const { run, view, frame } = player;
  const stillLayers = [
    new SlidingCanvas(byId("ground"), (context, drawn) =>
      paintGround(context, drawn, run.ground, run.backdrop),
    ),
    new SlidingCanvas(byId("names"), (context, drawn) => {
      player.namesShown = paintNames(context, drawn, run.ground);
    }),
  ];
  player.on("frame", () => {
    for (const layer of stillLayers) layer.show(view);
    const context = blankCanvas(byId("crowd"), view.width, view.height);
    player.counts = paintCrowd(context, view, frame, player.colouring);
    if (player.followed !== null) paintRoute(context, view, frame, player.followed, player.todaysEvents);
    byId("night").style.opacity = darkness(run.days[player.day], player.seconds).toFixed(2);
    showScale(view);
  });

  const measure = () => {
    view.width = Math.max(byId("map").clientWidth, 1);
    view.height = Math.max(byId("map").clientHeight, 1);
  };
  measure();
  new ResizeObserver(() => {
    measure();
    player.showFrame();
  }).observe(byId("map"));

  byId("zoom-in").addEventListener("click", () => player.zoom(ZOOM_STEP));
  byId("zoom-out").addEventListener("click", () => player.zoom(1 / ZOOM_STEP));
  byId("zoom-all").addEventListener("click", () => player.showCity());
}
