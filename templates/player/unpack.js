// Undoes what core/player/packing.py did.

import { Paths } from "./paths.js";

/** The page's contents, from base64 of deflated JSON. */
export async function unpackContents(base64) {
  const letters = atob(base64);
  const bytes = new Uint8Array(letters.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = letters.charCodeAt(at);
  const inflated = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("deflate"));
  return await new Response(inflated).json();
}

export const unpackColumn = ({ values, numbers }) => numbers.map((number) => values[number]);

export function unpackRising(differences) {
  let sum = 0;
  return differences.map((difference) => {
    sum += difference;
    return sum;
  });
}

/** Where each of some runs of things starts, given how long each is. A last entry marks the end. */
export const startsOf = (counts) => Int32Array.from(unpackRising([0, ...counts]));

/** Walks each path through the graph: from its first vertex, by the exit that each step names. */
export function unpackPaths(packed) {
  const inMetres = (differences) =>
    Float64Array.from(unpackRising(differences), (n) => n / packed.stepsAMetre);
  const firstExits = startsOf(packed.exitCounts);
  const firstPoints = startsOf(packed.pointCounts);
  const vertexOfPoint = new Int32Array(firstPoints.at(-1));
  let step = 0;
  packed.firstVertices.forEach((firstVertex, path) => {
    let vertex = firstVertex;
    vertexOfPoint[firstPoints[path]] = vertex;
    for (let point = firstPoints[path] + 1; point < firstPoints[path + 1]; point++) {
      vertex += packed.exits[firstExits[vertex] + packed.steps[step++]];
      vertexOfPoint[point] = vertex;
    }
  });
  return new Paths(inMetres(packed.x), inMetres(packed.y), vertexOfPoint, firstPoints);
}
