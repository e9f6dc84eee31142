// Opens the run, and sets up each part of the page.

import { setUpBubble } from "./bubble.js";
import { byId, colourMarks, prefersStillness } from "./dom.js";
import { setUpGestures } from "./gestures.js";
import { unpackBackdrop } from "./ground.js";
import { setUpKeyboard } from "./keyboard.js";
import { setUpLegend } from "./legend.js";
import { openAddress, setUpLink } from "./link.js";
import { setUpMap } from "./map.js";
import { setUpPerson } from "./person.js";
import { Player } from "./player.js";
import { unpackRun } from "./run.js";
import { setUpSearch } from "./search.js";
import { setUpTimeBar } from "./timebar.js";
import { unpackContents } from "./unpack.js";

function setUpAbout() {
  const about = byId("about");
  colourMarks(about);
  for (const id of ["open-about", "open-credits"])
    byId(id).addEventListener("click", () => about.showModal());
  byId("close-about").addEventListener("click", () => about.close());
}

async function start() {
  const contents = await unpackContents(byId("contents").textContent);
  const player = new Player({ ...unpackRun(contents), backdrop: await unpackBackdrop(contents.backdrop) });
  setUpMap(player); // first, since the legend shows what the map has counted
  setUpTimeBar(player);
  setUpLegend(player);
  setUpPerson(player);
  setUpBubble(player);
  setUpSearch(player);
  setUpGestures(player);
  setUpKeyboard(player);
  setUpAbout();

  player.showCity();
  const isAtMoment = openAddress(player);
  if (!isAtMoment) player.setPlaying(!prefersStillness());
  setUpLink(player); // last, so that the address stays plain until the reader does something
  player.showFrame();
  window.player = player; // for the tests, the benchmark, and the browser's console
  byId("waiting").hidden = true;
}

start().catch((error) => {
  byId("waiting-text").textContent =
    "This page cannot be opened. Use a browser from 2023 or later. If yours is one, the file is damaged or " +
    `too large for this device: ask for it again, or for one with fewer people. (${error.message})`;
  throw error;
});
