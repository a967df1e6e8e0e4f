import fc from 'fast-check';
import { expect, test } from 'vitest';
import { type FlowComponent, toComponent } from '../../api/components';
import { arrange } from './arrange';
import { around, centreOf, contains, grown, overlap } from './geometry';
import { pathsOf } from './paths';
import { buildScene, freeCorner, moved, partsOf, type Scene } from './scene';
import { sizes } from './sizes';

const seeded = { seed: 1, numRuns: 150 };
const point = fc.record({ x: fc.integer({ min: -2000, max: 2000 }), y: fc.integer({ min: -2000, max: 2000 }) });

const connection = (id: string, sourceId: string, destinationId: string, bends = [], labelIndex = 0) =>
  toComponent('connection', {
    id,
    sourceId,
    destinationId,
    bends,
    labelIndex,
    getzIndex: 0,
    component: { bends, prioritizers: [], selectedRelationships: ['success'] },
  });

/** Boxes anywhere, even on each other, with any connections among them. */
const flows: fc.Arbitrary<FlowComponent[]> = fc
  .tuple(
    fc.array(fc.tuple(fc.constantFrom('processor', 'group', 'input', 'funnel'), point), { minLength: 1, maxLength: 10 }),
    fc.array(fc.tuple(fc.nat(), fc.nat(), fc.array(point, { maxLength: 2 }), fc.integer({ min: -1, max: 3 })), { maxLength: 12 }),
  )
  .map(([boxes, joins]) => [
    ...boxes.map(([kind, position], i) => toComponent(kind, { id: `box${i}`, position })),
    ...joins.map(([from, to, bends, label], i) =>
      connection(`wire${i}`, `box${from % boxes.length}`, `box${to % boxes.length}`, bends, label),
    ),
  ]);

const covered = (scene: Scene) =>
  partsOf(scene).filter((part) => partsOf(scene).some((other) => other !== part && overlap(part.rect, other.rect)));

test('every connection is drawn from box to box, and nothing overlaps', () => {
  fc.assert(
    fc.property(flows, (components) => {
      const scene = buildScene(components);
      expect(partsOf(scene)).toHaveLength(components.length);
      expect(covered(scene)).toEqual([]);
      for (const { from, to, line } of scene.wires.values()) {
        expect(contains(grown(from.rect, 1), line[0]) && contains(grown(to.rect, 1), line.at(-1))).toBe(true);
        expect(Object.values(pathsOf(line)).join()).not.toMatch(/NaN|Infinity/);
      }
    }),
    seeded,
  );
});

test('nothing overlaps once it is arranged', () => {
  fc.assert(
    fc.property(flows, (components) => void expect(covered(buildScene(components, arrange(buildScene(components))))).toEqual([])),
    seeded,
  );
});

test('moving everything keeps the shape of every line', () => {
  fc.assert(
    fc.property(flows, point, (components, by) => {
      const scene = buildScene(components);
      const after = buildScene(components, moved(scene, new Set(components.map(({ id }) => id)), by));
      for (const [id, { line }] of scene.wires) {
        expect(after.wires.get(id).line).toEqual(
          line.map(({ x, y }) => ({ x: expect.closeTo(x + by.x), y: expect.closeTo(y + by.y) })),
        );
      }
    }),
    seeded,
  );
});

test('what is added covers nothing', () => {
  fc.assert(
    fc.property(flows, point, (components, wanted) => {
      const scene = buildScene(components);
      const rect = { ...freeCorner(scene, wanted, sizes.group), ...sizes.group };
      expect(partsOf(scene).filter((part) => overlap(part.rect, rect))).toEqual([]);
    }),
    seeded,
  );
});

test("a card is at the bend that NiFi's file names, and connections both ways between two boxes have lines of their own", () => {
  const boxes = [0, 400].map((y, i) => toComponent('processor', { id: `box${i}`, position: { x: 0, y } }));
  const bends = [
    { x: 600, y: 64 },
    { x: 600, y: 464 },
  ];
  const { wires } = buildScene([
    ...boxes,
    connection('bent', 'box0', 'box1', bends, 1),
    connection('down', 'box0', 'box1'),
    connection('up', 'box1', 'box0'),
  ]);
  expect(wires.get('bent').line).toEqual([{ x: 352, y: 64 }, ...bends, { x: 352, y: 464 }]);
  expect(wires.get('bent').rect).toEqual(around(bends[1], wires.get('bent').rect));
  expect(['down', 'up'].map((id) => centreOf(wires.get(id).rect))).toEqual([
    { x: 80, y: 264 },
    { x: 272, y: 264 },
  ]);
});

test('a heap of boxes at one point is spread out, and the first stays', () => {
  const scene = buildScene(
    Array.from({ length: 60 }, (_, i) => toComponent('processor', { id: `box${i}`, position: { x: 8, y: 8 } })),
  );
  expect(covered(scene)).toEqual([]);
  expect(scene.boxes.get('box0').rect).toMatchObject({ x: 8, y: 8 });
});
