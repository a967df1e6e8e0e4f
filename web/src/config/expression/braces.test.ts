import { expect, test } from 'vitest';
import { braceFor } from './braces';
import { scan } from './scan';

function type(keys: string, after = '', hasExpressions = true) {
  let before = '';
  for (const key of keys) {
    const rest = braceFor(before, key, after, hasExpressions) + after;
    [before, after] = [before + rest.slice(0, 1), rest.slice(1)];
  }
  return before + after;
}

test.each(['${a} #{p}', '{"a": {"b": ${x}}}', "${a:append('${b}}{')}", '${a:plus(#{p})}', '${${a}}', '${#{p}}', '$${a}', '${}'])(
  '%s, typed in full, is what was typed',
  (text) => expect(type(text)).toBe(text),
);

test.each([
  ['${a', '', '${a}'],
  ['#{p', '', '#{p}'],
  ['{"a": ${x', '}', '{"a": ${x}}'],
  ['${', 'a}', '${a}'],
  ['$${a {', '', '$${a {'],
])('%s, typed before "%s", gives %s', (keys, after, wanted) => expect(type(keys, after)).toBe(wanted));

test('a property without expressions closes only parameters', () => expect(type('${ #{p', '', false)).toBe('${ #{p}'));

test.each([
  ['${a} #{p} $${', undefined],
  ['${a} ${b:plus(${c})', 5],
  ['x #{p\n${a}', 2],
])('in %j the unclosed one is at %s', (text, at) => expect(scan(text, true).unclosed).toBe(at));
