// The state of the page: the moment, the pace, the view, and who is followed.
// Controls change it through its methods. Whatever shows it listens for "frame", which comes before each paint.

import { Frame } from "./frame.js";
import { View } from "./view.js";
import { clamp, DAY_S } from "./words.js";

export const SPEEDS = [1, 10, 30, 60, 120, 300, 600, 1800, 3600]; // simulated seconds to a second
const LONGEST_STEP_MS = 250; // so that a page that was hidden goes on where it stopped
const FOLLOWING_SCALE = 0.9; // the least zoom at which someone is first shown

export class Player extends EventTarget {
  seconds = 7 * 3600;
  playing = false;
  speed = 60;
  followed = null;
  keepsInView = false;

  constructor(run) {
    super();
    this.run = run;
    this.frame = new Frame(run);
    this.frame.goTo(this.seconds);
    this.colouring = run.colourings[0];
    this.view = new View(boxRound(run.ground.streets.bounds(), run.events.paths.bounds()));
  }

  /** The present day. The first is 0. */
  get day() {
    return Math.floor(this.seconds / DAY_S);
  }

  /** The followed person's events of the present day. */
  get todaysEvents() {
    return this.run.events.between(this.followed, this.day * DAY_S, (this.day + 1) * DAY_S);
  }

  on(name, listener) {
    this.addEventListener(name, listener);
  }

  /** Changes some of the state at the user's wish. */
  change(state = {}) {
    Object.assign(this, state);
    this.dispatchEvent(new Event("change"));
    this.askForFrame();
  }

  seek(seconds) {
    this.change({ seconds: clamp(seconds, 0, this.run.duration - 1) });
  }

  setPlaying(playing) {
    if (playing && this.seconds >= this.run.duration - 60) this.seconds = 0;
    this.lastTickMs = undefined;
    this.change({ playing });
  }

  changeSpeed(steps) {
    this.change({ speed: SPEEDS[clamp(SPEEDS.indexOf(this.speed) + steps, 0, SPEEDS.length - 1)] });
  }

  /** Follows someone, or with null nobody. */
  follow(person) {
    if (person !== null && this.followed === null)
      this.view.scale = Math.max(this.view.scale, FOLLOWING_SCALE);
    this.change({ followed: person, keepsInView: person !== null });
  }

  pan(columns, rows) {
    this.view.panBy(columns, rows);
    this.change({ keepsInView: false });
  }

  /** Zooms round a pixel, or else round the middle, where a followed person is kept. */
  zoom(factor, ...pixel) {
    this.view.zoomBy(factor, ...(this.keepsInView ? [] : pixel));
    this.change();
  }

  showCity() {
    this.view.fit(this.run.ground.streets.count ? this.run.ground.streets.bounds() : this.view.city, 0.96);
    this.change({ keepsInView: false });
  }

  showRoute() {
    const events = this.todaysEvents;
    this.view.fit(this.run.events.paths.bounds(events[0], events.at(-1) + 1), 0.75);
    this.change({ keepsInView: false });
  }

  askForFrame() {
    this.request ??= requestAnimationFrame((nowMs) => this.tick(nowMs));
  }

  tick(nowMs) {
    this.request = undefined;
    if (this.playing) {
      const stepMs = Math.min(nowMs - (this.lastTickMs ?? nowMs), LONGEST_STEP_MS);
      this.lastTickMs = nowMs;
      this.seconds = Math.min(this.seconds + (stepMs / 1000) * this.speed, this.run.duration - 1);
      if (this.seconds === this.run.duration - 1) this.setPlaying(false);
      this.askForFrame();
    }
    this.showFrame();
  }

  /** Brings the whole page up to the present state, at once. */
  showFrame() {
    this.frame.goTo(this.seconds);
    if (this.keepsInView) this.view.moveTo(this.frame.x[this.followed], this.frame.y[this.followed]);
    this.dispatchEvent(new Event("frame"));
  }
}

function boxRound(one, other) {
  return {
    west: Math.min(one.west, other.west),
    east: Math.max(one.east, other.east),
    south: Math.min(one.south, other.south),
    north: Math.max(one.north, other.north),
  };
}
