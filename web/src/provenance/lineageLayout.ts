import type { TraceLink } from '../api';

export const nodeSize = { width: 216, height: 58 };
const gap = { x: 20, y: 32 };

/**
 * Gives each event's top left corner, from events that are oldest first. Time runs down a
 * column, and each further branch takes a column to the right. A general layout of graphs
 * takes seconds over a split into a thousand.
 */
export function layOutLineage(ids: string[], links: TraceLink[]) {
  const sources = new Map(ids.map((id) => [id, [] as string[]]));
  for (const { from, to } of links) sources.get(to)?.push(from);

  const rows = new Map<string, number>();
  const below = new Map<string | undefined, string[]>();
  const rowOf = (id?: string) => rows.get(id ?? '') ?? -1;
  for (const id of ids) {
    // A join hangs from its lowest source, so that all of its links lead down.
    const above = sources.get(id)?.toSorted((a, b) => rowOf(b) - rowOf(a))[0];
    rows.set(id, rowOf(above) + 1);
    if (!below.get(above)?.push(id)) below.set(above, [id]);
  }

  const positions = new Map<string, { x: number; y: number }>();
  let column = 0;
  function place(id: string) {
    positions.set(id, { x: column * (nodeSize.width + gap.x), y: rowOf(id) * (nodeSize.height + gap.y) });
    if (below.has(id)) below.get(id)?.forEach(place);
    else column++;
  }
  below.get(undefined)?.forEach(place);
  return positions;
}
