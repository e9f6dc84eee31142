// The panel of the person who is followed: what they are doing, their day as a bar, and their pages.

import { byId, colourMarks, make, setText } from "./dom.js";
import { PAGES } from "./pages.js";
import { DAY_S } from "./words.js";

const MARK_HEIGHT_PX = 38; // of the mark that stays above the page Day

function drawDayBar(player) {
  const { events, stateColours } = player.run;
  const midnight = player.day * DAY_S;
  const blocks = player.todaysEvents.map((event) => {
    const block = make("span");
    block.style.flexGrow =
      Math.min(events.end[event], midnight + DAY_S) - Math.max(events.start[event], midnight);
    block.style.background = stateColours[events.state[event]];
    return block;
  });
  byId("day-blocks").replaceChildren(...blocks);
}

function showPage(player, name) {
  for (const tab of byId("tabs").children) {
    const isChosen = tab.dataset.page === name;
    tab.setAttribute("aria-selected", isChosen);
    tab.tabIndex = isChosen ? 0 : -1;
  }
  const page = byId("page");
  const hadFocus = page.contains(document.activeElement);
  page.setAttribute("aria-labelledby", `tab-${name}`);
  page.replaceChildren(...PAGES[name](player));
  page.scrollTop = 0;
  colourMarks(page);
  if (hadFocus) page.focus();
}

/** Lights up the present line of the page Day. The page scrolls along, unless the reader has scrolled away. */
function markPresent(seconds) {
  const page = byId("page");
  const lines = [...page.querySelectorAll(".day li")];
  const earlier = lines.find((line) => line.hasAttribute("aria-current"));
  const present = lines.findLast(({ dataset }) => dataset.from <= seconds && seconds < dataset.until);
  if (present === earlier) return;
  const isInSight = (line) =>
    line.offsetTop + line.offsetHeight > page.scrollTop &&
    line.offsetTop < page.scrollTop + page.clientHeight;
  const followsAlong = !earlier || isInSight(earlier);
  earlier?.removeAttribute("aria-current");
  if (!present) return;
  present.setAttribute("aria-current", "time");
  const isCutOff = present.offsetTop + present.offsetHeight > page.scrollTop + page.clientHeight;
  if (!followsAlong || (isInSight(present) && !isCutOff)) return;
  page.scrollTop =
    present.offsetTop - Math.max((page.clientHeight - present.offsetHeight) / 2, MARK_HEIGHT_PX);
}

function setUpTabs(choose) {
  const tabs = [...byId("tabs").children];
  tabs.forEach((tab, position) => {
    tab.addEventListener("click", () => choose(tab.dataset.page));
    tab.addEventListener("keydown", ({ key }) => {
      const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
      if (!step) return;
      const neighbour = tabs.at((position + step) % tabs.length);
      neighbour.click();
      neighbour.focus();
    });
  });
}

function setUpPersonButtons(player) {
  byId("unfollow").addEventListener("click", () => {
    player.follow(null);
    byId("map").focus();
  });
  byId("show-route").addEventListener("click", () => player.showRoute());
  byId("keep-in-view").addEventListener("click", () => player.change({ keepsInView: !player.keepsInView }));
  byId("enlarge").addEventListener("click", () => {
    byId("enlarge").setAttribute("aria-pressed", document.body.classList.toggle("reading"));
  });
  byId("day-bar").addEventListener("click", ({ clientX }) => {
    const { left, width } = byId("day-bar").getBoundingClientRect();
    player.seek(Math.floor((player.day + Math.min((clientX - left) / width, 0.9999)) * DAY_S));
  });
}

export function setUpPerson(player) {
  const { run, frame } = player;
  let page = "day";
  let shown = {};
  setUpPersonButtons(player);
  setUpTabs((name) => {
    page = name;
    player.showFrame();
  });

  player.on("change", () => {
    byId("person").hidden = player.followed === null;
    document.body.classList.toggle("following", player.followed !== null);
    byId("keep-in-view").setAttribute("aria-pressed", player.keepsInView);
  });
  player.on("frame", () => {
    const { followed: person, day } = player;
    if (person === null) {
      shown = {};
      return;
    }
    const isAnother = person !== shown.person || page !== shown.page || day !== shown.day;
    if (isAnother) {
      setText(byId("name"), run.names[person]);
      drawDayBar(player);
      showPage(player, page);
    }
    setText(byId("doing"), `${run.people.trade[person]}, ${run.events.doing[frame.event[person]]}`);
    markPresent(player.seconds);
    byId("day-now").style.left = `${((100 * (player.seconds % DAY_S)) / DAY_S).toFixed(1)}%`;
    shown = { person, page, day };
  });
}
