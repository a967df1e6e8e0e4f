/** A form's values. One that is a map, such as the properties, is edited entry by entry. */
export type Values = Record<string, unknown>;

export const isMap = (value: unknown): value is Values => typeof value === 'object' && value !== null && !Array.isArray(value);

export const same = (a: unknown, b: unknown) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

/** An item is known by its id, or else by all of it. Repeats are numbered. */
function byIdentity(items: unknown[]) {
  const seen = new Map<string, number>();
  return new Map(
    items.map((item) => {
      const identity = JSON.stringify((isMap(item) && item.id) || item);
      seen.set(identity, (seen.get(identity) ?? 0) + 1);
      return [`${seen.get(identity)} ${identity}`, item];
    }),
  );
}

type Items = ReturnType<typeof byIdentity>;

function combineLists(base: Items, mine: Items, theirs: Items) {
  const shared = (a: Items, b: Items) => [...a.keys()].filter((key) => b.has(key));
  const [leading, other] = same(shared(base, mine), shared(mine, base)) ? [theirs, mine] : [mine, theirs];
  // What only the other list has follows the item that it follows there.
  const followers = new Map<string, string[]>([['', []]]);
  let last = '';
  for (const key of other.keys()) {
    if (leading.has(key)) followers.set((last = key), []);
    else followers.get(last)?.push(key);
  }
  return ['', ...leading.keys()]
    .flatMap((key) => [key, ...(followers.get(key) ?? [])])
    .map((key) => combine(base.get(key), mine.get(key), theirs.get(key)))
    .filter((item) => item !== undefined);
}

/** Joins two people's changes to one value, item by item and field by field. Where they clash, mine wins. */
export function combine<T>(base: T, mine: T, theirs: T): T {
  if (same(base, mine)) return theirs;
  if (same(base, theirs)) return mine;
  if (Array.isArray(base) && Array.isArray(mine) && Array.isArray(theirs))
    return combineLists(byIdentity(base), byIdentity(mine), byIdentity(theirs)) as T;
  if (isMap(base) && isMap(mine) && isMap(theirs))
    return Object.fromEntries(Object.keys(mine).map((key) => [key, combine(base[key], mine[key], theirs[key])])) as T;
  return mine;
}
