import fc from 'fast-check';
import { expect, test } from 'vitest';
import { combine } from './combine';

const names = ['a', 'b', 'c', 'd', 'e'];
const list = fc.shuffledSubarray(names);

test("a list has each person's additions and lacks each one's removals", () => {
  fc.assert(
    fc.property(list, list, list, (base, mine, theirs) => {
      const wanted = names.filter((name) => (mine.includes(name) === base.includes(name) ? theirs : mine).includes(name));
      expect(combine(base, mine, theirs).toSorted()).toEqual(wanted);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

test.each([
  ['abc', 'cab', 'abcd', 'cdab'],
  ['abc', 'axbc', 'cba', 'cbax'],
  ['ab', 'xab', 'aby', 'xaby'],
  ['aa', 'aab', 'a', 'ab'],
])('the order of %s, made %s and %s, is %s', (base, mine, theirs, wanted) =>
  expect(combine([...base], [...mine], [...theirs]).join('')).toBe(wanted),
);

test('items with ids are joined field by field, and an edit of mine outlasts their removal', () => {
  const rule = (id: string, name = '', value = '') => ({ id, name, value });
  expect(combine([rule('1'), rule('2')], [rule('1', 'mine'), rule('2', 'kept')], [rule('1', 'lost', 'theirs')])).toEqual([
    rule('1', 'mine', 'theirs'),
    rule('2', 'kept'),
  ]);
});
