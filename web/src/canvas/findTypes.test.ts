import { expect, test } from 'vitest';
import { findTypes } from './findTypes';

const types = [
  { type: 'org.ConvertRecord', tags: [], description: 'Writes JSON or a file' },
  { type: 'org.PutFile', tags: ['disk'], description: '' },
  { type: 'org.AttributesToJSON', tags: [], description: '' },
  { type: 'org.Jolt', tags: ['json'], description: '' },
].map((type) => ({ ...type, restricted: false }));

test.each([
  ['json', ['AttributesToJSON', 'Jolt', 'ConvertRecord']],
  [' PUT  file ', ['PutFile']],
  ['org', []],
  ['', ['AttributesToJSON', 'ConvertRecord', 'Jolt', 'PutFile']],
])('%j finds %j', (search, names) => {
  expect(findTypes(types, search).map(({ type }) => type.slice(4))).toEqual(names);
});
