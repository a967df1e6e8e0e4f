import fc from 'fast-check';
import { expect, test } from 'vitest';
import { bytesOf, exactSize } from './sizes';

test('a quota that is shown and saved again is the same', () => {
  expect(exactSize(1536 * 2 ** 20)).toEqual({ amount: 1536, unit: 'MB' });
  fc.assert(
    fc.property(fc.nat(), fc.nat(20), (factor, shift) => {
      const { amount, unit } = exactSize(factor * 2 ** shift);
      expect(bytesOf(amount, unit)).toBe(factor * 2 ** shift);
    }),
    { seed: 1 },
  );
});
