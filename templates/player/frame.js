// What everyone is doing at one moment, and where.

import { metresGone } from "./run.js";

export class Frame {
  constructor(run) {
    this.run = run;
    this.event = new Int32Array(run.count).fill(-1);
    this.x = new Float64Array(run.count);
    this.y = new Float64Array(run.count);
    this.moving = new Uint8Array(run.count);
  }

  /** Only those who move, or have begun something else, need to be placed again. */
  goTo(seconds) {
    const { events, count, voyages, conversations } = this.run;
    this.seconds = seconds;
    for (let person = 0; person < count; person++) {
      let event = this.event[person];
      const goesOn = event >= 0 && events.start[event] <= seconds && seconds < events.end[event];
      if (goesOn && !this.moving[person]) continue;
      if (!goesOn) event = events.at(person, seconds);
      const { x, y } = events.paths.spot(event, metresGone(events, event, seconds));
      this.event[person] = event;
      this.moving[person] = events.isLeg(event);
      this.x[person] = x;
      this.y[person] = y;
    }
    this.voyages = voyages.at(seconds);
    this.conversations = conversations.at(seconds);
  }

  /** The people nearest to a pixel, if any are within reach. They are several if they share a spot. */
  nearest(view, column, row, reachPx) {
    let found = [];
    let least = reachPx;
    for (let person = 0; person < this.run.count; person++) {
      const distance = Math.hypot(view.column(this.x[person]) - column, view.row(this.y[person]) - row);
      if (distance < least) found = [];
      if (distance <= least) {
        found.push(person);
        least = distance;
      }
    }
    return found;
  }
}
