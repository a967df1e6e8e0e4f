import fc from 'fast-check';
import { expect, test } from 'vitest';
import { rangeAt, scan } from './scan';

const coloured = (text: string, hasExpressions = true) =>
  scan(text, hasExpressions)
    .tokens.filter(({ kind }) => kind !== 'brace')
    .map(({ kind, from, to }) => `${kind} ${text.slice(from, to)}`);

test.each([
  ['a ${size:gt(10)} #{p}', ['attribute size', 'function gt', 'literal 10', 'parameter #{p}']],
  ["${now():format('y}')}", ['function now', 'function format', "string 'y}'"]],
  ["${a:append('-${b}\\'#{p}')}", ['attribute a', 'function append', "string '-", 'attribute b', "string \\'#{p}'"]],
  ['${a # why }\n:trim()}', ['attribute a', 'comment # why }', 'function trim']],
  ['$${a} ##{p} $$${b}', ['attribute b']],
  ['${#{p}:trim()}', ['parameter #{p}', 'function trim']],
])('colours %s', (text, tokens) => expect(coloured(text)).toEqual(tokens));

test('a property without expressions has only parameters', () =>
  expect(coloured('${a} #{p}', false)).toEqual(['parameter #{p}']));

test.each([
  ['http://', 'text'],
  ['${a}:', 'text'],
  ['${', 'subject'],
  ['${fil', 'subject'],
  ['${a:', 'function'],
  ["${'a b':toU", 'function'],
  ['${a:plus(', 'argument'],
  ['${a:plus(${b}):', 'function'],
  ["${a:format('HH:", 'nothing'],
  ["${a:append('${", 'subject'],
  ['x #{pa', 'parameter'],
  ['${a:plus(#{', 'parameter'],
])('after %s comes %s', (text, expected) => expect(scan(text, true).expected).toBe(expected));

test("the server's column counts characters, not UTF-16 units", () => {
  const text = '😀 ${a:toUper()}';
  const { from, to } = rangeAt(text, 7);
  expect(text.slice(from, to)).toBe('toUper');
});

test('any text gives ranges that are in order and within it', () => {
  const piece = fc.constantFrom(...'${}#\'"\\():, \n/a1😀', '${', '#{');
  fc.assert(
    fc.property(
      fc.string({ unit: piece, maxLength: 40 }),
      fc.boolean(),
      fc.integer({ min: 1, max: 50 }),
      (text, hasExpressions, column) => {
        let end = 0;
        for (const { from, to } of scan(text, hasExpressions).tokens) {
          expect(end <= from && from < to && to <= text.length).toBe(true);
          end = to;
        }
        const { from, to } = rangeAt(text, column);
        expect(from >= 0 && from <= to && to <= text.length).toBe(true);
      },
    ),
    { seed: 1, numRuns: 5000 },
  );
});
