import { type FunctionComponent, memo, startTransition, useEffect, useState } from 'react';

/**
 * Spares a row of a long form when another is edited. Props are compared as JSON, so a
 * function among them must depend on nothing but the others, and the form's `set`.
 */
export const row = <Props extends object>(Row: FunctionComponent<Props>) =>
  memo(Row, (before, after) => JSON.stringify(before) === JSON.stringify(after));

/** How many rows to draw: a screenful at once, and the rest in batches, between which the user can type. */
export function useRowLimit(count: number, screenful: number) {
  const [limit, setLimit] = useState(screenful);
  useEffect(() => {
    const next = limit + 2 * screenful;
    startTransition(() => setLimit(next < count ? next : Infinity));
  }, [limit, count, screenful]);
  return limit;
}
