import { combine, isMap, same, type Values } from './combine';

export type { Values };

/** Users choose the keys, and may choose "constructor". */
export const own = <T>(map: Record<string, T> | undefined, key: string) =>
  map && Object.hasOwn(map, key) ? map[key] : undefined;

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

/** A value that is text with parts: what to call it, and how to join two people's changes to it. */
export interface Compound {
  name: string;
  combine(base: string, mine: string, theirs: string): string;
}

export type Compounds = Record<string, Compound>;

/** Moves edits from the values that they were made on to those that are saved now. */
export function rebase<V extends Values>(base: V, edits: Partial<V>, saved: V, compounds?: Compounds): Partial<V> {
  const moved = Object.entries(edits).map(([key, edit]) => {
    if (isMap(edit) || same(base[key], saved[key])) return [key, edit];
    return [key, (compounds?.[key]?.combine ?? combine)(base[key] as string, edit as string, saved[key] as string)];
  });
  return Object.fromEntries(moved);
}

const inWords = (key: string) => key.replace(/[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`);

/** Names what differs: a map's entry by its key, and anything else in words. */
export function differences<V extends Values>(before: V, after: V, compounds?: Compounds): string[] {
  return Object.entries(after).flatMap(([key, is]) => {
    const was = before[key];
    if (!isMap(is) || !isMap(was)) return same(was, is) ? [] : [compounds?.[key]?.name ?? inWords(key)];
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
