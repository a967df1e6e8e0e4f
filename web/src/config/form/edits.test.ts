import fc from 'fast-check';
import { expect, test } from 'vitest';
import { differences, merge, own, prune } from './edits';

const keys = ['a', 'b', 'constructor', '__proto__'];
const properties = fc.dictionary(fc.constantFrom(...keys), fc.constantFrom('', 'x', '********', null));
const values = fc.record({ name: fc.constantFrom('x', 'y'), properties });

test("edits on top of another's change keep all of theirs that the user left alone", () => {
  fc.assert(
    fc.property(values, values, values, (opened, typed, theirs) => {
      const edits = prune(opened, typed);
      const result = merge(theirs, edits);
      expect(result.name).toBe(typed.name === opened.name ? theirs.name : typed.name);
      for (const key of keys) {
        const mine = own(typed.properties, key);
        const isEdited = mine !== undefined && mine !== (own(opened.properties, key) ?? null);
        expect(own(result.properties, key)).toBe(isEdited ? mine : own(theirs.properties, key));
      }
      expect(differences(opened, merge(opened, edits)).length > 0).toBe(Object.keys(edits).length > 0);
    }),
    { seed: 1, numRuns: 2000 },
  );
});
