// Keeps the moment, the person, the colouring and the view in the page's address, and reads them from it.

import { byId } from "./dom.js";
import { DAY_S, exactTimeOfDay } from "./words.js";

const ADDRESS_SETTLES_MS = 400; // browsers refuse to change the address very often
const MESSAGE_MS = 5000;
let messageTimer;

function say(message) {
  byId("message").textContent = message;
  clearTimeout(messageTimer);
  messageTimer = setTimeout(() => byId("message").replaceChildren(), MESSAGE_MS);
}

function fragmentOf({ run, view, day, seconds, followed, keepsInView, colouring }) {
  const entries = new URLSearchParams({ day: day + 1, time: exactTimeOfDay(seconds) });
  if (followed !== null) entries.set("person", run.people.id[followed]);
  entries.set("colour", colouring.key);
  entries.set("across", Math.round(view.width / view.scale));
  if (!keepsInView) entries.set("at", `${Math.round(view.x)},${Math.round(view.y)}`);
  return `#${entries}`.replaceAll("%3A", ":").replaceAll("%2C", ",");
}

/** Goes to whatever the address names, and passes over what makes no sense. Returns whether it names a time. */
export function openAddress(player) {
  const { run, view } = player;
  const entries = new URLSearchParams(location.hash.slice(1));
  const person = run.people.id.indexOf(entries.get("person"));
  player.follow(person < 0 ? null : person);
  if (entries.has("person") && person < 0) say("The person in the link is not in this page.");

  const colouring = run.colourings.find(({ key }) => key === entries.get("colour"));
  if (colouring) player.change({ colouring });
  const acrossM = Number(entries.get("across"));
  if (acrossM > 0) view.moveTo(view.x, view.y, byId("map").clientWidth / acrossM);
  const middle = entries.get("at")?.match(/^(-?\d+),(-?\d+)$/);
  if (middle) {
    view.moveTo(Number(middle[1]), Number(middle[2]));
    player.change({ keepsInView: false });
  }

  const time = entries.get("time")?.match(/^(\d\d?):(\d\d)(?::(\d\d))?$/);
  if (!time) return false;
  const [hours, minutes, seconds] = time.slice(1).map((digits) => Number(digits ?? 0));
  const day = (Number.parseInt(entries.get("day"), 10) || 1) - 1;
  player.setPlaying(false);
  player.seek(day * DAY_S + hours * 3600 + minutes * 60 + seconds);
  return true;
}

async function copyLink(player) {
  const link = location.href.split("#")[0] + fragmentOf(player);
  try {
    await navigator.clipboard.writeText(link);
    const isLocal = location.protocol === "file:";
    say(isLocal ? "Link copied. It works for others once this page is on a website." : "Link copied.");
  } catch {
    byId("link").value = link; // the browser keeps its clipboard shut
    byId("link-dialog").showModal();
    byId("link").select();
  }
}

export function setUpLink(player) {
  let timer;
  player.on("change", () => {
    clearTimeout(timer);
    timer = setTimeout(() => history.replaceState(null, "", fragmentOf(player)), ADDRESS_SETTLES_MS);
  });
  addEventListener("hashchange", () => openAddress(player));
  byId("copy-link").addEventListener("click", () => copyLink(player));
}
