import {
  along,
  around,
  between,
  centreOf,
  distance,
  exitOf,
  grown,
  lengthOf,
  nearestIn,
  plus,
  type Point,
  type Rect,
  type Size,
} from './geometry';
import { cardSize } from './sizes';
import type { Space } from './Space';

const gap = 16;

/** Wires meet a box square on where they can, and keep clear of its corners. */
const anchorOf = (box: Rect, aim: Point) =>
  nearestIn(around(centreOf(box), { width: Math.max(0, box.width * 0.7 - 48), height: box.height - 48 }), aim);

/** The line from one box's edge to another's, through the bends. */
export function lineBetween(from: Rect, to: Rect, bends: Point[]): Point[] {
  const [small, large] = from.width < to.width ? [from, to] : [to, from];
  const middle = small.width < large.width ? centreOf(small) : between(centreOf(from), centreOf(to));
  const [start, end] = [anchorOf(from, bends[0] ?? middle), anchorOf(to, bends.at(-1) ?? middle)];
  return [exitOf(from, start, bends[0] ?? end), ...bends, exitOf(to, end, bends.at(-1) ?? start)];
}

/** Bends for a box's connection to itself, on a side where its card has room. */
export function loopBends(box: Rect, card: Size, space: Space): Point[] {
  const centre = centreOf(box);
  const spots = [0, 1, 2, 3].flatMap((ring) =>
    [1, -1].map((side) => ({
      ring,
      x: centre.x + side * (box.width / 2 + 2 * gap + card.width / 2 + ring * (card.width + gap)),
    })),
  );
  const { x, ring } = spots.find(({ x }) => space.isFree(around({ x, y: centre.y }, card))) ?? (spots[0] as (typeof spots)[0]);
  const reach = card.height / 2 + 12 * (ring + 1);
  return [-reach, 0, reach].map((offset) => ({ x, y: centre.y + offset }));
}

/** The bend that sets one of several connections between two boxes apart from the others. */
export function fanBends(one: Rect, other: Rect, index: number, count: number): Point[] {
  const [from, to] = lineBetween(one, other, []) as [Point, Point];
  const length = distance(from, to) || 1;
  const normal = { x: (to.y - from.y) / length, y: (from.x - to.x) / length };
  const card = cardSize(2);
  const offset = (index - (count - 1) / 2) * (Math.abs(normal.x) * (card.width + gap) + Math.abs(normal.y) * (card.height + gap));
  return offset ? [plus(between(from, to), { x: normal.x * offset, y: normal.y * offset })] : [];
}

/** The places for a card, best first: where it is wanted, further along its line, and then beside that. */
function* spotsFor(line: Point[], wanted: Point, start: number, card: Size): Generator<[centre: Point, onLine: Point]> {
  yield [wanted, wanted];
  for (let step = 1; step <= 24; step++) {
    for (const direction of [1, -1]) {
      const point = along(line, start + direction * step * gap);
      if (point) yield [point, point];
    }
  }
  for (let ring = 1; ring <= 24; ring++) {
    for (const [x, y] of [
      [1, 0],
      [-1, 0],
      [0, 1],
      [0, -1],
      [1, 1],
      [-1, 1],
      [1, -1],
      [-1, -1],
    ] as const) {
      yield [plus(wanted, { x: x * ring * (card.width / 8), y: y * ring * gap }), wanted];
    }
  }
}

/** Puts a card at a bend or else midway, as NiFi does, unless something is there. */
export function placeCard(line: Point[], bendIndex: number | undefined, size: Size, space: Space): { card: Rect; onLine: Point } {
  const start = bendIndex === undefined ? lengthOf(line) / 2 : lengthOf(line.slice(0, bendIndex + 2));
  const wanted = (bendIndex === undefined ? along(line, start) : line[bendIndex + 1]) ?? (line[0] as Point);
  for (const [centre, onLine] of spotsFor(line, wanted, start, size)) {
    if (space.isFree(grown(around(centre, size), 3))) return { card: around(centre, size), onLine };
  }
  return { card: around(wanted, size), onLine: wanted };
}
