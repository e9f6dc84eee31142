// The search box. While it is empty, it offers some of those who are on the move.

import { byId, make } from "./dom.js";
import { fold, withCommas } from "./words.js";

const MOST_MATCHES = 40;
const MOST_OFFERED = 6;

/** For each person, all that they can be found by. */
function searchTexts({ people, names }) {
  return people.id.map((id, person) => {
    const rowIds = people.rows[person].map(([, rowId]) => rowId);
    const district = [people.parish[person], people.district[person]];
    return fold([names[person], people.trade[person], ...district, id, ...rowIds].join(" "));
  });
}

/** Those who have every word. A name that begins with the words comes first. */
function peopleMatching(texts, query) {
  const words = query.split(/\s+/);
  const found = [...texts.keys()].filter((person) => words.every((word) => texts[person].includes(word)));
  const begins = (person) => texts[person].startsWith(query);
  return [...found.filter(begins), ...found.filter((person) => !begins(person))];
}

function someOnTheMove(frame) {
  const moving = [...frame.moving.keys()].filter((person) => frame.moving[person]);
  const every = Math.ceil(moving.length / MOST_OFFERED);
  return moving.filter((_, at) => at % every === 0);
}

function countInWords(count) {
  if (count === 0) return "Nobody in this page matches.";
  if (count === 1) return "1 person";
  return `${withCommas(count)} people${count > MOST_MATCHES ? `; the first ${MOST_MATCHES}` : ""}`;
}

export function setUpSearch(player) {
  const { run, frame } = player;
  const box = byId("search");
  const list = byId("matches");
  let texts; // made when first needed
  let listed = [];
  let active = 0;

  const setOpen = (open) => {
    byId("found").hidden = !open;
    box.setAttribute("aria-expanded", open);
  };
  const choose = (person) => {
    box.value = "";
    player.follow(person);
    player.showFrame();
    byId("name").focus();
  };
  const activate = (position) => {
    active = position;
    for (const option of list.children)
      option.setAttribute("aria-selected", option === list.children[active]);
    box.setAttribute("aria-activedescendant", list.children[active]?.id ?? "");
    list.children[active]?.scrollIntoView({ block: "nearest" });
  };
  const optionFor = (person) => {
    const about = `${run.people.trade[person]}, ${run.events.doing[frame.event[person]]}`;
    const option = make("li", make("b", run.names[person]), make("small", about));
    option.id = `match-${person}`;
    option.setAttribute("role", "option");
    option.addEventListener("click", () => choose(person));
    return option;
  };
  const search = () => {
    texts ??= searchTexts(run);
    const query = fold(box.value).trim();
    const found = query ? peopleMatching(texts, query) : someOnTheMove(frame);
    listed = found.slice(0, MOST_MATCHES);
    byId("found-count").textContent = query ? countInWords(found.length) : "On the move now";
    list.replaceChildren(...listed.map(optionFor));
    setOpen(Boolean(query) || found.length > 0);
    activate(0);
  };

  box.addEventListener("input", search);
  box.addEventListener("focus", search);
  box.addEventListener("blur", () => setOpen(false));
  byId("found").addEventListener("mousedown", (event) => event.preventDefault()); // the box keeps the focus
  box.addEventListener("keydown", (event) => {
    if (event.key === "Escape") byId("map").focus();
    else if (!listed.length) return;
    else if (event.key === "ArrowDown") activate((active + 1) % listed.length);
    else if (event.key === "ArrowUp") activate((active + listed.length - 1) % listed.length);
    else if (event.key === "Enter") choose(listed[active]);
    else return;
    event.preventDefault();
  });
}
