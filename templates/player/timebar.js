// The bar at the foot: play, the clock, the time slider and the speed.

import { byId, make, setText } from "./dom.js";
import { SPEEDS } from "./player.js";
import { DAY_AND_MONTH, DAY_S, dateInWords, LONG_DATE, SHORT_DATE, timeOfDay } from "./words.js";

const BUSTLE_SAMPLES = 288;
const MOST_TICKS = 7;

function speedInWords(speed) {
  if (speed === 1) return "real time";
  if (speed < 60) return `${speed} s/s`;
  return speed < 3600 ? `${speed / 60} min/s` : `${speed / 3600} h/s`;
}

/** Draws, behind the slider, how much time people spend on the move in each stretch of the run. */
function drawBustle({ events, duration }) {
  const stretchS = duration / BUSTLE_SAMPLES;
  const movingS = new Array(BUSTLE_SAMPLES).fill(0);
  events.start.forEach((start, event) => {
    if (!events.isLeg(event)) return;
    const end = Math.min(events.end[event], duration);
    for (let stretch = Math.floor(start / stretchS); stretch * stretchS < end; stretch++) {
      movingS[stretch] += Math.min(end, (stretch + 1) * stretchS) - Math.max(start, stretch * stretchS);
    }
  });
  const most = Math.max(...movingS, 1);
  const outline = movingS.map(
    (seconds, stretch) => `L${(stretch + 0.5) / BUSTLE_SAMPLES} ${1 - seconds / most}`,
  );
  byId("bustle").firstChild.setAttribute("d", `M0 1${outline.join("")}L1 1z`);
}

/** Labels the slider with hours, or if the run is longer than a day, with days. */
function drawTicks({ days, duration }) {
  const addTick = (seconds, text, isMinor) => {
    const tick = make(isMinor ? "span.minor" : "span", text);
    tick.style.left = `${(100 * seconds) / duration}%`;
    byId("ticks").append(tick);
  };
  if (days.length === 1) {
    for (let hour = 3; hour < 24; hour += 3) addTick(hour * 3600, timeOfDay(hour * 3600), hour % 6 !== 0);
    return;
  }
  const every = Math.ceil(days.length / MOST_TICKS);
  for (let day = 0; day < days.length; day += every) {
    const isMinor = days.length > 4 && day % (2 * every) !== 0;
    addTick(
      (day + 0.5) * DAY_S,
      dateInWords(days[day].date, every > 1 ? DAY_AND_MONTH : SHORT_DATE),
      isMinor,
    );
  }
}

export function setUpTimeBar(player) {
  const { run } = player;
  const scrub = byId("scrub");
  const speed = byId("speed");
  const play = byId("play");
  const dates = run.days.map(
    ({ date, feast }) => dateInWords(date, LONG_DATE) + (feast ? ` · ${feast}` : ""),
  );
  drawBustle(run);
  drawTicks(run);
  scrub.max = run.duration - 60;
  speed.append(...SPEEDS.map((value) => new Option(speedInWords(value), value)));

  play.addEventListener("click", () => player.setPlaying(!player.playing));
  scrub.addEventListener("input", () => player.seek(scrub.valueAsNumber));
  speed.addEventListener("change", () => player.change({ speed: Number(speed.value) }));

  player.on("change", () => {
    play.setAttribute("aria-label", player.playing ? "Pause" : "Play");
    play.classList.toggle("playing", player.playing);
    speed.value = player.speed;
  });
  let minuteShown;
  player.on("frame", () => {
    const minute = Math.floor(player.seconds / 60);
    if (minute === minuteShown) return;
    minuteShown = minute;
    const time = timeOfDay(player.seconds);
    setText(byId("time"), time);
    setText(byId("date"), dates[player.day]);
    setText(byId("time-told"), run.timesTold[minute]);
    scrub.value = minute * 60;
    scrub.setAttribute("aria-valuetext", `${time}, ${dates[player.day]}`);
  });
}
