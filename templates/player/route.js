// Paints the day's route of the person who is followed, and a ring where they are.

import { strokeWith } from "./ground.js";
import { metresGone } from "./run.js";
import { paintDot } from "./symbols.js";

const INK = "#23303a";

/** The way so far is solid, and the way to come is dotted. */
export function paintRoute(context, view, frame, person, todaysEvents) {
  const { events, stateColours } = frame.run;
  const legs = todaysEvents.filter((event) => events.isLeg(event));
  const gone = (leg) => metresGone(events, leg, frame.seconds);
  Object.assign(context, { lineJoin: "round", lineCap: "round" });

  context.beginPath();
  for (const leg of legs) events.paths.trace(context, view, leg);
  strokeWith(context, "#ffffffd0", 7);
  context.beginPath();
  for (const leg of legs) {
    if (frame.seconds < events.end[leg]) events.paths.trace(context, view, leg, gone(leg));
  }
  strokeWith(context, `${INK}90`, 2.5, [0.5, 5.5]);
  context.beginPath();
  for (const leg of legs) {
    if (frame.seconds > events.start[leg]) events.paths.trace(context, view, leg, 0, gone(leg));
  }
  strokeWith(context, INK, 2.5);
  context.lineCap = "butt";

  const colourOf = (event) => stateColours[events.state[event]] ?? "white";
  for (const stay of todaysEvents.filter((event) => !events.isLeg(event))) {
    const { x, y } = events.paths.spot(stay, 0);
    paintDot(context, view.column(x), view.row(y), 5.5, { colour: colourOf(stay), outline: INK });
  }

  const column = view.column(frame.x[person]);
  const row = view.row(frame.y[person]);
  paintDot(context, column, row, 17, { colour: `${INK}28` });
  paintDot(context, column, row, 10.5, { colour: "white", outline: INK });
  paintDot(context, column, row, 7, { colour: colourOf(frame.event[person]) });
}
