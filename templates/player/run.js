// The run, as core/player/contents.py gathered it. A person, an event or a voyage is known by its number.

import { lastUpTo } from "./paths.js";
import { startsOf, unpackColumn, unpackPaths, unpackRising } from "./unpack.js";
import { clamp } from "./words.js";

/** Everyone's stays and legs, in order of person and time. */
class Events {
  constructor(packed, duration) {
    this.firstOf = startsOf(packed.counts); // for each person
    this.start = Int32Array.from(unpackRising(packed.start));
    this.end = this.start.map((_, event) => this.start[event + 1]);
    for (const afterLast of this.firstOf.subarray(1)) this.end[afterLast - 1] = duration;
    for (const name of ["state", "doing", "thought", "note"]) this[name] = unpackColumn(packed[name]);
    this.paths = unpackPaths(packed.paths); // a stay's path is one point
  }

  at(person, seconds) {
    return lastUpTo(this.start, seconds, this.firstOf[person], this.firstOf[person + 1]);
  }

  /** Someone's events that touch a stretch of time. */
  between(person, from, until) {
    const first = this.at(person, from);
    return Array.from({ length: this.at(person, until - 1) - first + 1 }, (_, later) => first + later);
  }

  isLeg(event) {
    return this.paths.length(event) > 0;
  }
}

/** Things that last a while and have a path, in order of their start: voyages, or conversations. */
class Spells {
  constructor(packed) {
    Object.assign(this, packed);
    this.start = unpackRising(packed.start);
    this.end = this.start.map((start, spell) => start + packed.lasts[spell]);
    this.shownUntil = this.end.map((end, spell) => end + (packed.moored?.[spell] ?? 0));
    this.paths = unpackPaths(packed.paths);
  }

  /** Those that are on the map at a moment. */
  at(seconds) {
    const found = [];
    for (let spell = 0; this.start[spell] <= seconds; spell++) {
      if (seconds < this.shownUntil[spell]) found.push(spell);
    }
    return found;
  }

  /** Those that start in a stretch of time. */
  between(from, until) {
    return [...this.start.keys()].filter((spell) => from <= this.start[spell] && this.start[spell] < until);
  }
}

/** How far an event or a voyage has come along its path. Each keeps one speed. */
export function metresGone({ start, end, paths }, number, seconds) {
  const share = (seconds - start[number]) / Math.max(end[number] - start[number], 1);
  return clamp(share, 0, 1) * paths.length(number);
}

/** A way of colouring people, with `classOf(person, event, seconds)`. */
function unpackColouring({ ofEvent, ofPerson, learntAt, ...colouring }) {
  if (learntAt) {
    const hasLearnt = (person, seconds) => learntAt[person] !== null && learntAt[person] <= seconds;
    return { ...colouring, classOf: (person, _event, seconds) => (hasLearnt(person, seconds) ? 0 : 1) };
  }
  const classes = unpackColumn(ofEvent ?? ofPerson);
  return { ...colouring, classOf: (person, event) => classes[ofEvent ? event : person] };
}

function unpackGround(ground) {
  return {
    ...ground,
    land: unpackPaths(ground.land),
    waterways: unpackPaths(ground.waterways),
    streets: unpackPaths(ground.streets),
    ferries: unpackPaths(ground.ferries),
    areas: ground.areas.map((area) => ({ ...area, rings: unpackPaths(area.rings) })),
  };
}

export function unpackRun(contents) {
  const columns = Object.entries(contents.people).map(([name, column]) => [name, unpackColumn(column)]);
  const people = Object.fromEntries(columns);
  const { conversations, purchases } = contents;
  return {
    ...contents,
    count: people.id.length, // of those who are played; `names` goes on to those who are only mentioned
    people,
    timesTold: unpackColumn(contents.timesTold),
    ground: unpackGround(contents.ground),
    events: new Events(contents.events, contents.duration),
    colourings: contents.colourings.map(unpackColouring),
    voyages: new Spells(contents.voyages),
    conversations: new Spells({ ...conversations, text: unpackColumn(conversations.text) }),
    purchases: { ...purchases, time: unpackRising(purchases.time), goods: unpackColumn(purchases.goods) },
  };
}
