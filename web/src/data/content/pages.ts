import { type Bytes, chunkSize, type Encoding, readText } from './chunks';

export interface Rows {
  columns: string[];
  /** A missing cell is undefined. */
  rows: (string | undefined)[][];
  /** The number of the first row, from 1. */
  first: number;
  /** Lines that stand above the header. */
  titles?: string[];
}

export type Body =
  | { kind: 'text'; text: string; language?: 'json' | 'xml' }
  | { kind: 'hex'; text: string }
  | ({ kind: 'table' } & Rows)
  | { kind: 'image'; blob: Blob };

/** One screenful. Any format that can give these, and the way to the next, can be viewed. */
export interface Page {
  body: Body;
  /** How far into the content it ends, in bytes. */
  end: number;
  next?: () => Promise<Page>;
}

/** Takes what is complete from the start of a text. What it leaves comes again, with more. */
export type Scanner<State> = (text: string, state: State, last: boolean) => { body: Body; used: number; state: State };

const longestUnit = 16 * chunkSize;

/** Pages a format in which a page depends on all before it. */
export function scanned<State>(
  content: Bytes,
  encoding: Encoding,
  scan: Scanner<State>,
  initial: State,
  step = chunkSize,
): Promise<Page> {
  async function page(offset: number, text: string, state: State, wanted: number): Promise<Page> {
    if (text.length < wanted && offset < content.size) {
      return page(offset + wanted, text + (await readText(content, offset, wanted, encoding)), state, wanted);
    }
    const last = offset >= content.size;
    const result = scan(text, state, last);
    if (result.used === 0 && !last) {
      if (wanted >= longestUnit) throw new Error('A record or tag here is over 4 MB, or never ends. View the content as text.');
      return page(offset, text, state, wanted * 2);
    }
    const rest = text.slice(result.used);
    return {
      body: result.body,
      end: Math.max(Math.min(offset, content.size) - rest.length, 0),
      next: last && rest.trim() === '' ? undefined : () => page(offset, rest, result.state, step),
    };
  }
  return page(0, '', initial, step);
}
