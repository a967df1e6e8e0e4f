export interface Point {
  x: number;
  y: number;
}
export interface Size {
  width: number;
  height: number;
}
export type Rect = Point & Size;

export const plus = (a: Point, b: Point): Point => ({ x: a.x + b.x, y: a.y + b.y });
export const minus = (a: Point, b: Point): Point => ({ x: a.x - b.x, y: a.y - b.y });
export const distance = (a: Point, b: Point) => Math.hypot(a.x - b.x, a.y - b.y);
export const between = (a: Point, b: Point, share = 0.5): Point => ({
  x: a.x + (b.x - a.x) * share,
  y: a.y + (b.y - a.y) * share,
});

/** The point so far from one point in the direction of another. */
export const toward = (from: Point, to: Point, length: number) => between(from, to, length / (distance(from, to) || 1));

export const centreOf = (rect: Rect): Point => ({ x: rect.x + rect.width / 2, y: rect.y + rect.height / 2 });
export const around = (centre: Point, { width, height }: Size): Rect => ({
  x: centre.x - width / 2,
  y: centre.y - height / 2,
  width,
  height,
});
export const grown = (rect: Rect, by: number) =>
  around(centreOf(rect), { width: rect.width + 2 * by, height: rect.height + 2 * by });
export const overlap = (a: Rect, b: Rect) =>
  a.x < b.x + b.width && b.x < a.x + a.width && a.y < b.y + b.height && b.y < a.y + a.height;
export const contains = (rect: Rect, point: Point) => overlap(rect, { ...point, width: 0, height: 0 });

export const nearestIn = (rect: Rect, point: Point): Point => ({
  x: Math.min(Math.max(point.x, rect.x), rect.x + rect.width),
  y: Math.min(Math.max(point.y, rect.y), rect.y + rect.height),
});

export function boundsOf(rects: Rect[]): Rect {
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of rects) {
    [left, top, right, bottom] = [Math.min(left, x), Math.min(top, y), Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return rects.length ? { x: left, y: top, width: right - left, height: bottom - top } : { x: 0, y: 0, width: 0, height: 0 };
}

/** Where the way from a point inside a rectangle to another point leaves it. */
export function exitOf(rect: Rect, from: Point, to: Point): Point {
  const share = (start: number, end: number, low: number, extent: number) =>
    start === end ? 1 : ((end > start ? low + extent : low) - start) / (end - start);
  return between(from, to, Math.min(1, share(from.x, to.x, rect.x, rect.width), share(from.y, to.y, rect.y, rect.height)));
}

export const segmentsOf = (points: Point[]) => points.slice(1).map((to, i) => [points[i] as Point, to] as const);
export const lengthOf = (points: Point[]) => segmentsOf(points).reduce((sum, [from, to]) => sum + distance(from, to), 0);

/** The point so far along a line, which is undefined beyond its ends. */
export function along(points: Point[], length: number): Point | undefined {
  for (const [from, to] of length < 0 ? [] : segmentsOf(points)) {
    if (length <= distance(from, to)) return toward(from, to, length);
    length -= distance(from, to);
  }
}

/** The index of the segment that passes a point by the shortest detour. */
export function nearestSegment(points: Point[], point: Point) {
  const detours = segmentsOf(points).map(([from, to]) => distance(from, point) + distance(point, to) - distance(from, to));
  return detours.indexOf(Math.min(...detours));
}
