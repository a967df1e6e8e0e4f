import { expect, test } from 'vitest';
import { toSeries } from './series';

const at = (minute: number, count: number) => ({ timestamp: minute * 60_000, statusMetrics: { count } });

test('an idle spell stays at zero, and a time when the server was down is a gap', () => {
  const [seconds, counts] = toSeries([at(0, 5), at(1, 0), at(60, 7), at(90, 9), at(91, 9)], ['count']);
  expect(seconds.map((second) => second / 60)).toEqual([0, 1, 59, 60, 89, 90, 91]);
  expect(counts).toEqual([5, 0, 0, 7, null, 9, 9]);
});
