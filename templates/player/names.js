// Paints the names of districts, parishes, canals and churches: those that suit the zoom, and do not overlap.

import { clamp } from "./words.js";

const FULL_SIZE_SCALE = 0.25; // from further off, the letters shrink a little
const CHURCHES_SCALE = 1.3; // from which churches take the place of the parishes, whose names they share
const SERIF = '"Iowan Old Style", "Palatino Linotype", Palatino, Georgia, serif';
const LETTERS_PX = 16; // the height that a name keeps free
// In order of right of way. A name shows while the thing that it names is `fromPx` to `untilPx` across.
// A church's name rises above its point, where its visitors stand.
const LETTERING = {
  area: { font: `bold 13px ${SERIF}`, colour: "#8c2468", fromPx: 0, untilPx: Infinity },
  district: { font: `600 14px ${SERIF}`, colour: "#4d4436", fromPx: 35, untilPx: 650, spaced: true },
  canal: { font: `italic 13px ${SERIF}`, colour: "#35708f", fromPx: 230, untilPx: Infinity },
  parish: {
    font: `13px ${SERIF}`,
    colour: "#6b5d48",
    fromPx: 110,
    untilPx: Infinity,
    fromScale: 0.4,
    untilScale: CHURCHES_SCALE,
  },
  church: {
    risePx: 15,
    font: `12px ${SERIF}`,
    colour: "#6b5d48",
    fromPx: 0,
    untilPx: Infinity,
    fromScale: CHURCHES_SCALE,
  },
};

/** A scenario's areas are named just above their northern edge. */
function namesOfAreas(areas, view) {
  const drawn = areas.filter((area) => area.rings.count);
  return drawn.map((area) => {
    const { west, east, north } = area.rings.bounds();
    return {
      text: area.name,
      kind: "area",
      x: (west + east) / 2,
      y: north + 12 / view.scale,
      angle: 0,
      sizeM: 0,
    };
  });
}

function namesThatSuit(ground, view) {
  const kinds = Object.keys(LETTERING);
  const suits = (name) => {
    if (!kinds.includes(name.kind)) return false;
    const { fromPx, untilPx, fromScale = 0, untilScale = Infinity } = LETTERING[name.kind];
    const acrossPx = name.sizeM * view.scale;
    return fromScale <= view.scale && view.scale < untilScale && fromPx <= acrossPx && acrossPx <= untilPx;
  };
  const names = [...namesOfAreas(ground.areas, view), ...ground.names].filter(suits);
  return names.sort((a, b) => kinds.indexOf(a.kind) - kinds.indexOf(b.kind) || b.sizeM - a.sizeM);
}

/** The squares of a coarse grid on which a name lies, with a little room round it. */
function squaresUnder(column, row, widthPx, turn) {
  const squares = [];
  for (let along = -widthPx / 2 - 6; along <= widthPx / 2 + 10; along += LETTERS_PX / 4) {
    for (const across of [-LETTERS_PX / 2, 0, LETTERS_PX / 2]) {
      const x = column + along * Math.cos(turn) - across * Math.sin(turn);
      const y = row + along * Math.sin(turn) + across * Math.cos(turn);
      squares.push(`${Math.floor(x / LETTERS_PX)} ${Math.floor(y / LETTERS_PX)}`);
    }
  }
  return squares;
}

/** Returns the names that found room. All compete, in view or not, so that none flickers as the map moves. */
export function paintNames(context, view, ground) {
  Object.assign(context, { textAlign: "center", textBaseline: "middle", lineJoin: "round" });
  Object.assign(context, { strokeStyle: "#f8f4eae0", lineWidth: 3.5 });
  const taken = new Set();
  const painted = [];
  const shrink = clamp(view.scale / FULL_SIZE_SCALE, 0.7, 1);
  for (const name of namesThatSuit(ground, view)) {
    const { font, colour, spaced, risePx = 0 } = LETTERING[name.kind];
    const text = spaced ? [...name.text.toUpperCase()].join("\u200a\u200a") : name.text;
    const turn = Math.atan(Math.tan((-name.angle * Math.PI) / 180)); // never upside down
    context.font = font;
    const widthPx = context.measureText(text).width * shrink;
    const squares = squaresUnder(name.x * view.scale, -name.y * view.scale - risePx, widthPx, turn);
    if (squares.some((square) => taken.has(square))) continue;
    for (const square of squares) taken.add(square);
    if (!view.shows(view.column(name.x), view.row(name.y), widthPx)) continue;
    context.save();
    context.translate(view.column(name.x), view.row(name.y) - risePx);
    context.rotate(turn);
    context.scale(shrink, shrink);
    context.fillStyle = colour;
    context.strokeText(text, 0, 0);
    context.fillText(text, 0, 0);
    context.restore();
    painted.push(name.text);
  }
  return painted;
}
