/** A form's values. One that is a map, such as the properties, is edited entry by entry. */
export type Values = Record<string, unknown>;

const isMap = (value: unknown): value is Values => typeof value === 'object' && value !== null && !Array.isArray(value);

/** Users choose the keys, and may choose "constructor". */
export const own = <T>(map: Record<string, T> | undefined, key: string) =>
  map && Object.hasOwn(map, key) ? map[key] : undefined;

const same = (a: unknown, b: unknown) => JSON.stringify(a ?? null) === JSON.stringify(b ?? null);

export function merge<V extends Values>(values: Partial<V>, edits: Partial<V>): V {
  const merged = Object.entries(edits).map(([key, edit]) => [key, isMap(edit) ? { ...(values[key] as Values), ...edit } : edit]);
  return { ...values, ...Object.fromEntries(merged) };
}

/** Leaves out the edits that change nothing, so that they cannot undo someone else's. */
export function prune<V extends Values>(saved: V, edits: Partial<V>): Partial<V> {
  const kept = Object.entries(edits).flatMap(([key, edit]) => {
    if (!isMap(edit)) return same(saved[key], edit) ? [] : [[key, edit]];
    const entries = Object.entries(edit).filter(([name, value]) => !same(own(saved[key] as Values, name), value));
    return entries.length > 0 ? [[key, Object.fromEntries(entries)]] : [];
  });
  return Object.fromEntries(kept);
}

/** Names what differs: a map's entry by its key, and anything else in words. */
export function differences<V extends Values>(before: V, after: V): string[] {
  return Object.entries(after).flatMap(([key, is]) => {
    const was = before[key];
    if (!isMap(is) || !isMap(was)) return same(was, is) ? [] : [key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)];
    return Object.keys({ ...was, ...is }).filter((name) => !same(own(was, name), own(is, name)));
  });
}

export interface Form<V extends Values> {
  values: V;
  saved: V;
  edits: Partial<V>;
  /** It acts on the latest values, whichever render it is from. */
  set(edits: Partial<V> | ((values: V) => Partial<V>)): void;
  readOnly: boolean;
}
