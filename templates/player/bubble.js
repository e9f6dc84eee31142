// The bubble over the person who is followed, with what they think or say.

import { byId, colourMarks, fromTemplate, make } from "./dom.js";
import { spokenLines } from "./pages.js";
import { clamp } from "./words.js";

const ABOVE_DOT_PX = 22;
const LINES_AT_ONCE = 2;

/** The lines of the conversation that they have come to, or else their thought. `key` changes when those do. */
function presentWords({ run: { conversations, events }, frame, followed, seconds }) {
  const talk = frame.conversations.find((conversation) =>
    conversations.pair[conversation].includes(followed),
  );
  if (talk === undefined || !conversations.text[talk]) {
    const thought = events.thought[frame.event[followed]];
    return { key: thought, lines: () => [make("p.thought", thought)] };
  }
  const lines = conversations.text[talk].split("\n");
  const share = (seconds - conversations.start[talk]) / conversations.lasts[talk];
  const first = Math.floor((share * lines.length) / LINES_AT_ONCE) * LINES_AT_ONCE;
  const text = lines.slice(first, first + LINES_AT_ONCE).join("\n");
  return { key: text, lines: () => spokenLines(text) };
}

export function setUpBubble(player) {
  const { view, frame } = player;
  const bubble = byId("bubble");
  let shownKey;
  let width = 0;
  player.on("frame", () => {
    const person = player.followed;
    const words = person === null ? {} : presentWords(player);
    const column = view.column(frame.x[person]);
    const row = view.row(frame.y[person]);
    bubble.hidden = !words.key || !view.shows(column, row, 0);
    if (bubble.hidden) return;
    if (words.key !== shownKey) {
      shownKey = words.key;
      bubble.replaceChildren(...words.lines(), fromTemplate("mark-generated"));
      colourMarks(bubble);
      width = bubble.offsetWidth;
    }
    const left = clamp(column - width / 2, 6, view.width - width - 6);
    bubble.style.translate = `${Math.round(left)}px calc(${Math.round(row - ABOVE_DOT_PX)}px - 100%)`;
    bubble.style.setProperty("--tail", `${Math.round(clamp(column - left, 16, width - 16))}px`);
  });
}
