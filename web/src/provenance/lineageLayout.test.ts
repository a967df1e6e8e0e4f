import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOutLineage } from './lineageLayout';

test('every event has a place of its own, below all that led to it', () =>
  fc.assert(
    fc.property(fc.array(fc.array(fc.nat(), { maxLength: 3 }), { size: 'medium' }), (picks) => {
      const ids = picks.map((_, i) => `e${i}`);
      const links = picks.flatMap((sources, i) => (i === 0 ? [] : sources.map((pick) => ({ from: ids[pick % i], to: ids[i] }))));
      const positions = layOutLineage(ids, links);
      expect(new Set(ids.map((id) => JSON.stringify(positions.get(id)))).size).toBe(ids.length);
      for (const { from, to } of links) expect(positions.get(to).y).toBeGreaterThan(positions.get(from).y);
    }),
    { seed: 7 },
  ));

test('a thousand steps in a loop stay in one column', () => {
  const ids = Array.from({ length: 1000 }, (_, i) => String(i));
  const links = ids.slice(1).map((to, i) => ({ from: ids[i], to }));
  expect(layOutLineage(ids, links).get('999')).toEqual({ x: 0, y: 999 * 90 });
});
