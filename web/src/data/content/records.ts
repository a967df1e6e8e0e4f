import Papa from 'papaparse';
import type { Scanner } from './pages';

export const rowsPerPage = 200;
/** Exports often begin with a few rows that have only a first cell. */
const mostTitles = 10;

export interface CsvPlace {
  count: number;
  /** Undefined until the first row has been read; empty if the content has no header. */
  header?: string[];
  delimiter?: string;
}

export const csvRows: Scanner<CsvPlace> = (text, state, last) => {
  let rows: string[][] = [];
  let { header, delimiter } = state;
  const wanted = rowsPerPage + (header ? 0 : 1);
  let used = 0;
  // With \n alone as the end of a row, a file may mix its line ends.
  const newline = text.includes('\n') || !text.includes('\r') ? '\n' : '\r';
  Papa.parse<string[]>(text, {
    delimiter,
    newline,
    skipEmptyLines: 'greedy',
    step({ data, meta }, parser) {
      if (meta.cursor >= text.length && !last) return;
      const cells = data.map((cell, i) => (i === data.length - 1 ? cell.replace(/\r$/, '') : cell));
      [used, delimiter] = [meta.cursor, meta.delimiter];
      rows.push(cells);
      if (rows.length === wanted) parser.abort();
    },
  });
  if (last && rows.length < wanted) used = text.length;
  let titles;
  if (!header) {
    const at = Math.max(
      rows.slice(0, mostTitles + 1).findIndex((row) => row.slice(1).some(Boolean)),
      0,
    );
    [titles, header, rows] = [rows.slice(0, at).map(([title = '']) => title), rows[at], rows.slice(at + 1)];
  }
  const width = Math.max(header?.length ?? 0, ...rows.map((row) => row.length));
  const columns = Array.from({ length: width }, (_, i) => header?.[i] ?? `Column ${i + 1}`);
  return {
    body: { kind: 'table', columns, rows, titles, first: state.count + 1 },
    used,
    state: { count: state.count + rows.length, header, delimiter },
  };
};

export interface JsonRowsPlace {
  count: number;
  inArray: boolean;
}

const jsonToken = /\s*("[^"\\]*(?:\\.[^"\\]*)*"|[{}[\],:]|[^\s"{}[\],:]+)/y;

function tokenAt(text: string, at: number) {
  jsonToken.lastIndex = at;
  const token = jsonToken.exec(text)?.[1];
  return token === undefined ? undefined : { token, start: jsonToken.lastIndex - token.length, end: jsonToken.lastIndex };
}

/** The whole value that starts at an index, as it is written, unless the text ends first. */
function valueAt(text: string, at: number) {
  const start = tokenAt(text, at)?.start;
  let depth = 0;
  for (let next = tokenAt(text, at); next; next = tokenAt(text, next.end)) {
    depth += Number('{['.includes(next.token)) - Number('}]'.includes(next.token));
    if (depth <= 0) return { raw: text.slice(start, next.end), end: next.end };
  }
  return undefined;
}

const cellOf = (raw: string) => (raw.startsWith('"') ? (JSON.parse(raw) as string) : raw);

/** Cells keep the content's own spelling, since a parsed number may be rounded. */
function fieldsOf(raw: string): Map<string, string> {
  JSON.parse(raw);
  if (!raw.startsWith('{')) return new Map([['value', cellOf(raw)]]);
  const fields = new Map<string, string>();
  for (let key = tokenAt(raw, 1); key?.token.startsWith('"');) {
    const value = valueAt(raw, tokenAt(raw, key.end)?.end ?? raw.length);
    if (!value) break;
    fields.set(cellOf(key.token), cellOf(value.raw));
    key = tokenAt(raw, tokenAt(raw, value.end)?.end ?? raw.length);
  }
  return fields;
}

/** Reads an array of records, or one record after another. */
export const jsonRows: Scanner<JsonRowsPlace> = (text, state, last) => {
  const records: Map<string, string>[] = [];
  const fault = (cause: string) => new Error(`Record ${state.count + records.length + 1} ${cause}. View the content as text.`);
  let { inArray } = state;
  let at = 0;
  for (let next = tokenAt(text, at); ; next = tokenAt(text, at)) {
    if (next && (inArray ? ',]' : '[').includes(next.token)) {
      [inArray, at] = [next.token !== ']', next.end];
      continue;
    }
    if (records.length === rowsPerPage) break;
    const value = valueAt(text, at);
    if (!value || (value.end === text.length && !last)) {
      if (last && records.length === 0 && text.slice(at).trim() !== '') throw fault('is cut short');
      break;
    }
    try {
      records.push(fieldsOf(value.raw));
    } catch (error) {
      // The good records before it are shown first.
      if (records.length > 0) break;
      throw fault(`is not JSON: ${(error as Error).message}`);
    }
    at = value.end;
  }
  const columns = [...new Set(records.flatMap((record) => [...record.keys()]))];
  return {
    body: {
      kind: 'table',
      columns,
      rows: records.map((record) => columns.map((name) => record.get(name))),
      first: state.count + 1,
    },
    used: records.length > 0 || last ? at : 0,
    state: { count: state.count + records.length, inArray },
  };
};
