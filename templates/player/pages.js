// The pages about the person who is followed: Day, Profile and Register. Each is a list of elements.

import { actionLink, fromTemplate, make } from "./dom.js";
import { DAY_S, timeOfDay } from "./words.js";

const MOST_COMPANIONS = 20;

const mark = (key) => fromTemplate(`mark-${key}`);

const factTable = (facts) =>
  make("dl.facts", ...facts.flatMap(([label, value]) => [make("dt", label), make("dd", value)]));

/** A name that can be clicked, unless a sample has left that person out. */
function personLink(player, person, name = player.run.names[person]) {
  if (person >= player.run.count) return `${name} (not in this sample)`;
  return actionLink(name, () => player.follow(person));
}

const separated = (items, separator) => items.flatMap((item, at) => (at ? [separator, item] : [item]));

/** A conversation's lines, each with its speaker's name set apart. */
export function spokenLines(text) {
  return text.split("\n").map((line) => {
    const [, speaker, words] = line.match(/^(?:(.*?): )?(.*)$/s);
    return make("p.spoken", speaker && make("b", `${speaker} `), words);
  });
}

/** A line of the day. Its time can be clicked. */
function dayEntry(player, { from, until, colour }, ...contents) {
  const stripe = make("i.stripe");
  stripe.style.background = colour;
  const time = actionLink(timeOfDay(from), () => player.seek(from));
  const entry = make("li", time, stripe, make("div", ...contents));
  Object.assign(entry.dataset, { from, until });
  return entry;
}

/** What someone bought, and with whom they shared a boat, by the second at which it began. */
function remarksOnDay(player, midnight) {
  const { purchases, voyages } = player.run;
  const person = player.followed;
  const remarks = [];
  const add = (seconds, ...words) => remarks.push({ seconds, element: make("small", ...words) });
  purchases.customer.forEach((customer, at) => {
    if (customer !== person) return;
    add(purchases.time[at], `bought ${purchases.goods[at]} from `, personLink(player, purchases.keeper[at]));
  });
  for (const voyage of voyages.between(midnight, midnight + DAY_S)) {
    const isRowing = voyages.boatman[voyage] === person;
    if (!isRowing && !voyages.aboard[voyage].includes(person)) continue;
    const others = voyages.aboard[voyage].filter((other) => other !== person);
    const links = others.map((other) => personLink(player, other));
    if (!isRowing) add(voyages.start[voyage], "rowed by ", personLink(player, voyages.boatman[voyage]));
    if (links.length) add(voyages.start[voyage], "aboard: ", ...separated(links, "; "));
  }
  return remarks;
}

function eventEntries(player, midnight) {
  const { events, stateColours } = player.run;
  const remarks = remarksOnDay(player, midnight);
  return player.todaysEvents.map((event) => {
    const start = events.start[event];
    return dayEntry(
      player,
      {
        from: Math.max(start, midnight),
        until: events.end[event],
        colour: stateColours[events.state[event]],
      },
      make("p", events.doing[event]),
      ...remarks.filter((remark) => remark.seconds === start).map((remark) => remark.element),
      events.thought[event] && make("p.thought", events.thought[event]),
      events.note[event] && make("small", events.note[event]),
    );
  });
}

function conversationEntries(player, midnight) {
  const { conversations } = player.run;
  const todays = conversations.between(midnight, midnight + DAY_S);
  const theirs = todays.filter((conversation) => conversations.pair[conversation].includes(player.followed));
  return theirs.map((conversation) => {
    const other = conversations.pair[conversation].find((person) => person !== player.followed);
    const { value, outline } = conversations.classes[conversations.outcome[conversation]];
    const title = make(
      "p",
      value === "talked" ? "talking with " : "no talk with ",
      personLink(player, other),
    );
    const lines = spokenLines(conversations.text[conversation]);
    const spell = { from: conversations.start[conversation], until: conversations.end[conversation] };
    return dayEntry(player, { ...spell, colour: outline }, title, ...lines);
  });
}

function dayPage(player) {
  const midnight = player.day * DAY_S;
  const entries = [...eventEntries(player, midnight), ...conversationEntries(player, midnight)];
  entries.sort((a, b) => a.dataset.from - b.dataset.from);
  return [mark("generated"), make("ol.day", ...entries)];
}

/** The others who have the same cell in a column of the people, each with a few words `about` them. */
function companions(player, title, column, about) {
  const own = column[player.followed];
  const others = [...column.keys()].filter(
    (other) => own && column[other] === own && other !== player.followed,
  );
  if (!others.length) return [];
  const lines = others.slice(0, MOST_COMPANIONS).map((other) => {
    const shortName = player.run.names[other].split(",")[0];
    return make("p", personLink(player, other, shortName), " ", make("small", about[other]));
  });
  const more = others.length - lines.length;
  return [[title, make("div", ...lines, more > 0 && make("p", `And ${more} more.`))]];
}

function profilePage(player) {
  const { people } = player.run;
  const household = companions(player, "Household", people.household, people.atHome);
  const workmates = companions(player, "Workmates", people.workplace, people.atWork);
  const isRecorded = people.householdIsRecorded[player.followed];
  const withCompany = (key, facts) => {
    if (key === "generated") return [...(isRecorded ? [] : household), ...workmates, ...facts];
    return isRecorded && ["archival", "synthetic"].includes(key) ? [...facts, ...household] : facts;
  };
  return people.profile[player.followed].flatMap(([key, facts]) => [
    mark(key),
    factTable(withCompany(key, facts)),
  ]);
}

function registerPage({ run: { people }, followed }) {
  const rows = people.rows[followed];
  if (!rows.length) return [fromTemplate("no-rows")];
  const isInvented = people.profile[followed].some(([key]) => key === "invented");
  const whose = "This person is invented. These are the rows of the head of their household.";
  const links = people.links[followed].map(([pair, grounds]) =>
    make("p.remark", `${pair}: `, make("b", "one person"), `, ${grounds}`),
  );
  return [
    ...(isInvented ? [make("p.remark", whose)] : []),
    mark(rows[0][0]),
    ...rows.map(([, rowId, facts]) => make("section.row", make("h3", rowId), factTable(facts))),
    ...(links.length ? [mark("inferred"), ...links] : []),
  ];
}

export const PAGES = { day: dayPage, profile: profilePage, register: registerPage };
