// Many lines, and the points along them. Coordinates are the run's own, in metres.

/** The last position from `first` up to but not `end` whose value is at most this one; or else `first`. */
export function lastUpTo(values, value, first, end) {
  let low = first;
  let high = end - 1;
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (values[middle] <= value) low = middle;
    else high = middle - 1;
  }
  return low;
}

export class Paths {
  constructor(vertexX, vertexY, vertexOfPoint, firstPoints) {
    Object.assign(this, { vertexX, vertexY, vertexOfPoint, firstPoints });
    this.count = firstPoints.length - 1;
    this.metresAlong = new Float32Array(vertexOfPoint.length); // of each point, along its own path
    for (let path = 0; path < this.count; path++) {
      for (let point = firstPoints[path] + 1; point < firstPoints[path + 1]; point++) {
        const east = this.x(point) - this.x(point - 1);
        const north = this.y(point) - this.y(point - 1);
        this.metresAlong[point] = this.metresAlong[point - 1] + Math.sqrt(east * east + north * north);
      }
    }
  }

  x(point) {
    return this.vertexX[this.vertexOfPoint[point]];
  }

  y(point) {
    return this.vertexY[this.vertexOfPoint[point]];
  }

  length(path) {
    return this.metresAlong[this.firstPoints[path + 1] - 1];
  }

  /** The spot so many metres along a path, and the last of its points that comes before. */
  spot(path, metres) {
    const end = this.firstPoints[path + 1];
    const point = lastUpTo(this.metresAlong, metres, this.firstPoints[path], end);
    if (point === end - 1 || metres <= 0) return { x: this.x(point), y: this.y(point), point };
    const share =
      (metres - this.metresAlong[point]) / (this.metresAlong[point + 1] - this.metresAlong[point]);
    return {
      x: this.x(point) + share * (this.x(point + 1) - this.x(point)),
      y: this.y(point) + share * (this.y(point + 1) - this.y(point)),
      point,
    };
  }

  /** Adds a stretch of a path to what a canvas is about to draw. */
  trace(context, view, path, fromM = 0, toM = Infinity) {
    const from = this.spot(path, fromM);
    const to = this.spot(path, toM);
    context.moveTo(view.column(from.x), view.row(from.y));
    for (let point = from.point + 1; point <= to.point; point++) {
      context.lineTo(view.column(this.x(point)), view.row(this.y(point)));
    }
    context.lineTo(view.column(to.x), view.row(to.y));
  }

  /** Begins a drawing of all the paths that may reach into the view. */
  traceAll(context, view) {
    context.beginPath();
    for (let path = 0; path < this.count; path++) {
      const first = this.firstPoints[path];
      const reachPx = this.length(path) * view.scale;
      if (view.shows(view.column(this.x(first)), view.row(this.y(first)), reachPx))
        this.trace(context, view, path);
    }
  }

  /** The box round the paths from `first` up to but not `end`. */
  bounds(first = 0, end = this.count) {
    const box = { west: Infinity, east: -Infinity, south: Infinity, north: -Infinity };
    for (let point = this.firstPoints[first]; point < this.firstPoints[end]; point++) {
      box.west = Math.min(box.west, this.x(point));
      box.east = Math.max(box.east, this.x(point));
      box.south = Math.min(box.south, this.y(point));
      box.north = Math.max(box.north, this.y(point));
    }
    return box;
  }
}
