// The legend: the choice of colouring, and what each mark means, with how many there are now.

import { blankCanvas, byId, make, setText } from "./dom.js";
import { strokeAsFerry } from "./ground.js";
import { paintDot, traceHull } from "./symbols.js";
import { withCommas } from "./words.js";

const SWATCH_PX = 18;
const COUNTS_EVERY_MS = 200; // while playing; numbers that change faster cannot be read

function legendLine(label, paint) {
  const swatch = make("canvas");
  paint(blankCanvas(swatch, SWATCH_PX, SWATCH_PX), SWATCH_PX / 2);
  return make("li", swatch, make("span", label), make("span.count"));
}

function dotLine(symbol, label = symbol.label, radius = Math.min(2.6 + symbol.sizeMm * 1.3, 7.5)) {
  return legendLine(label, (context, middle) => paintDot(context, middle, middle, radius, symbol));
}

function boatLine(symbol) {
  return legendLine(symbol.label, (context, middle) => {
    traceHull(context, middle, middle, SWATCH_PX, -0.5);
    context.fillStyle = symbol.colour;
    context.fill();
  });
}

function ferryLine() {
  return legendLine("Ferry line", (context, middle) => {
    context.moveTo(0, middle + 0.5);
    context.lineTo(SWATCH_PX, middle + 0.5);
    strokeAsFerry(context);
  });
}

/** The classes of a colouring in which anybody ever is. */
function classesInUse({ events, count }, colouring) {
  if ("news" in colouring) return new Set(colouring.classes.keys());
  const used = new Set();
  for (let person = 0; person < count; person++) {
    for (let event = events.firstOf[person]; event < events.firstOf[person + 1]; event++) {
      used.add(colouring.classOf(person, event, events.start[event]));
    }
  }
  return used;
}

function linesBesidesPeople({ voyages, conversations, ground }) {
  const areaSymbol = { ...ground.areaSymbol, shape: "square" };
  const areaLabel = (area) => `${area.name}: ${area.rule}${area.rings.count ? "" : ", everywhere"}`;
  return [
    ...voyages.classes.filter((_, kind) => voyages.kind.includes(kind)).map(boatLine),
    ...conversations.classes
      .filter((_, at) => conversations.outcome.includes(at))
      .map((ring) => dotLine(ring)),
    ...(ground.ferries.count ? [ferryLine()] : []),
    ...ground.areas.map((area) => dotLine(areaSymbol, areaLabel(area), 7.5)),
  ];
}

export function setUpLegend(player) {
  const { run } = player;
  const choice = byId("colouring");
  choice.append(...run.colourings.map(({ title, key }) => new Option(title, key)));
  choice.addEventListener("change", () => player.change({ colouring: run.colourings[choice.selectedIndex] }));
  byId("other-classes").append(...linesBesidesPeople(run));
  byId("legend").open = matchMedia("(min-width: 761px) and (min-height: 620px)").matches;

  let shown;
  let countedMs = 0;
  player.on("frame", () => {
    const list = byId("classes");
    if (shown !== player.colouring) {
      shown = player.colouring;
      choice.value = shown.key;
      byId("news").textContent = shown.news ?? "";
      const used = classesInUse(run, shown);
      const lines = shown.classes.map((symbol, at) =>
        Object.assign(dotLine(symbol), { hidden: !used.has(at) }),
      );
      list.replaceChildren(...lines);
    }
    if (player.playing && performance.now() - countedMs < COUNTS_EVERY_MS) return;
    countedMs = performance.now();
    player.counts.forEach((count, at) => {
      setText(list.children[at].lastChild, withCommas(count));
    });
  });
}
