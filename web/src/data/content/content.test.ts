import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { type Bytes, readText } from './chunks';
import { formats, guessFormat, hexDump } from './formats';
import { indentJson, indentXml, jsonStart, xmlStart } from './indent';
import { type Page, scanned } from './pages';
import { csvRows, jsonRows, rowsPerPage } from './records';

fc.configureGlobal({ seed: 7, numRuns: 300 });

function contentOf(data: string | Buffer): Bytes {
  const bytes = new Uint8Array(Buffer.from(data));
  return { size: bytes.length, read: async (start, end) => bytes.subarray(start, end) };
}

async function allPages(first: Promise<Page>) {
  const bodies = [];
  for (let page = await first; page; page = await page.next?.()) bodies.push(page.body);
  return bodies;
}

const textOf = async (first) => (await allPages(first)).map(({ text }) => text).join('');
const rowsOf = async (first) => (await allPages(first)).flatMap(({ rows }) => rows);
const recordsOf = async (first) =>
  (await allPages(first)).flatMap(({ columns, rows }) =>
    rows.map((row) => new Map(columns.map((name, i) => [name, row[i]]).filter(([, cell]) => cell !== undefined))),
  );

const step = fc.integer({ min: 4, max: 40 }).map((n) => n * 2);
const anyText = fc.string({ unit: 'binary' }).map((text) => text.replaceAll('\ufeff', ''));
const json = (text: string, size?: number) => textOf(scanned(contentOf(text), 'utf-8', indentJson, jsonStart, size));
const xml = (text: string, size?: number) => textOf(scanned(contentOf(text), 'utf-8', indentXml, xmlStart, size));
const jsonTable = (text: string, size?: number) =>
  scanned(contentOf(text), 'utf-8', jsonRows, { count: 0, inArray: false }, size);
const table = (data: string | Buffer, encoding = 'utf-8') =>
  formats.table.open({ content: contentOf(data), head: Buffer.from(data), encoding, header: true });

test('ranges side by side lose and split no character', () =>
  fc.assert(
    fc.asyncProperty(anyText, step, fc.constantFrom('utf-8', 'utf-16le', 'utf-16be'), async (text, size, encoding) => {
      const bytes = Buffer.from('\ufeff' + text, encoding === 'utf-8' ? 'utf-8' : 'utf-16le');
      const content = contentOf(encoding === 'utf-16be' ? bytes.swap16() : bytes);
      let read = '';
      for (let at = 0; at < content.size; at += size) read += await readText(content, at, size, encoding);
      expect(read).toBe(text);
    }),
  ));

describe('JSON', () => {
  test('is indented as the platform does it, wherever the pages fall', () =>
    fc.assert(
      fc.asyncProperty(fc.jsonValue({ stringUnit: 'binary', maxDepth: 5 }), step, fc.nat(4), async (value, size, space) => {
        expect(await json(JSON.stringify(value, null, space), size)).toBe(JSON.stringify(value, null, 2));
      }),
    ));

  test('keeps long numbers, repeated keys, lines of records and stray words', async () => {
    expect(await json('{"a":12345678901234567890,"a":1.0}{}\r\n[ ]')).toBe(
      '{\n  "a": 12345678901234567890,\n  "a": 1.0\n}\n{}\n[]',
    );
    expect(await json('[not json]')).toBe('[\n  not json\n]');
    expect((await json('['.repeat(10_000))).length).toBeLessThan(1_000_000);
  });

  test('records are rows, in an array or a line each', () =>
    fc.assert(
      fc.asyncProperty(
        fc.array(fc.dictionary(anyText, fc.jsonValue({ maxDepth: 2 }))),
        step,
        fc.boolean(),
        async (records, size, lines) => {
          const text = lines ? records.map((record) => JSON.stringify(record)).join('\r\n') : JSON.stringify(records);
          const cell = (value) => (typeof value === 'string' ? value : JSON.stringify(value));
          expect(await recordsOf(jsonTable(text, size))).toEqual(
            records.map((record) => new Map(Object.entries(record).map(([name, value]) => [name, cell(value)]))),
          );
        },
      ),
    ));

  test('a bad record is named, after the good ones', async () => {
    const first = await jsonTable('{"id":12345678901234567890}\n{"id":oops}');
    expect(first.body.rows).toEqual([['12345678901234567890']]);
    await expect(first.next()).rejects.toThrow('Record 2 is not JSON');
    await expect(allPages(jsonTable('[{"a":1},{"a":'))).rejects.toThrow('Record 2 is cut short');
    await expect(allPages(jsonTable(`["${'x'.repeat(10 << 20)}"]`))).rejects.toThrow('over 4 MB');
  });
});

describe('XML', () => {
  const document =
    '<?xml version="1.0"?><a x=">"><!-- <b> -->\r\n <b> two  words </b><c/><d> </d><e><![CDATA[<f>]]></e><p>x <i>y</i></p></a>';

  test('is indented between tags alone, wherever the pages fall', () =>
    fc.assert(
      fc.asyncProperty(step, async (size) => {
        expect((await xml(document, size)).split('\n')).toEqual([
          '<?xml version="1.0"?>',
          '<a x=">">',
          '  <!-- <b> -->',
          '  <b> two  words </b>',
          '  <c/>',
          '  <d> </d>',
          '  <e><![CDATA[<f>]]></e>',
          '  <p>x <i>y</i>',
          '  </p>',
          '</a>',
        ]);
      }),
    ));
});

test('indenting anything changes only its space, and a table of anything ends', () =>
  fc.assert(
    fc.asyncProperty(
      fc.string({ size: 'medium', unit: fc.constantFrom(...'<>/!?-[]{}",:\\ \n\raé'.split(''), '<!--', '<![CDATA[') }),
      step,
      async (text, size) => {
        const ink = (some: string) => some.replace(/\s/g, '');
        expect(ink(await json(text, size))).toBe(ink(text));
        expect(ink(await xml(text, size))).toBe(ink(text));
        await allPages(scanned(contentOf(text), 'utf-8', csvRows, { count: 0 }, size));
        await allPages(jsonTable(text, size)).catch((error) => expect(error.message).toMatch(/^Record \d+ is/));
      },
    ),
    { numRuns: 2000 },
  ));

describe('CSV', () => {
  const cell = fc.string({ unit: fc.constantFrom(...'a é,;"\n'.split('')) }).map((text) => `x${text}`);

  test('gives back its cells, wherever the pages fall', () =>
    fc.assert(
      fc.asyncProperty(fc.array(fc.tuple(cell, cell, cell)), step, fc.constantFrom('\n', '\r\n'), async (rows, size, end) => {
        const quoted = (text: string) => (/[,"\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
        const text = [['a', 'b', 'c'], ...rows].map((row) => row.map(quoted).join(',') + end).join('');
        expect(await rowsOf(scanned(contentOf(text), 'utf-8', csvRows, { count: 0, delimiter: ',' }, size))).toEqual(rows);
      }),
    ));

  test.each([
    ['plain', 'id,name\n1,Zoë\n2,Bo'],
    ['with a mark and CRLF', '\ufeffid,name\r\n1,Zoë\r\n2,"Bo"\r\n'],
    ['with semicolons', 'id;name\n1;Zoë\n2;Bo\n'],
    ['with tabs', 'id\tname\n1\tZoë\n2\tBo\n'],
    ['with empty rows', '\nid,name\n\n1,Zoë\n,\n2,Bo\n\n'],
    ['with mixed line ends', 'id,name\r\n1,Zoë\n2,Bo\r\n'],
    ['with titles', 'Report,\n# Exported today\nid,name\n1,Zoë\n2,Bo'],
    ['with a line that names the separator', 'sep=;\nid;name\n1;Zoë\n2;Bo'],
    ['with CR alone', 'id,name\r1,Zoë\r2,Bo\r'],
  ])('%s is the same table', async (_, text) => {
    expect((await table(text)).body).toMatchObject({
      columns: ['id', 'name'],
      rows: [
        ['1', 'Zoë'],
        ['2', 'Bo'],
      ],
    });
  });

  test('numbers its rows across pages, and keeps cells that the header lacks', async () => {
    const pages = await allPages(table('a,b\n' + '1,2,3\n'.repeat(rowsPerPage * 2)));
    expect(pages.map(({ first, rows }) => [first, rows.length])).toEqual([
      [1, rowsPerPage],
      [rowsPerPage + 1, rowsPerPage],
    ]);
    expect(pages[1].columns).toEqual(['a', 'b', 'Column 3']);
  });
});

test('a hex dump has offsets, bytes and letters', () => {
  expect(hexDump(Buffer.from('Hello, world!\n\0\x7f<'), 2 ** 32).split('\n')).toEqual([
    '100000000  48 65 6c 6c 6f 2c 20 77  6f 72 6c 64 21 0a 00 7f  Hello, world!...',
    `100000010  3c${' '.repeat(46)}  <`,
  ]);
});

test.each([
  ['json', '\ufeff {"a":1}', 'was.csv'],
  ['json', Buffer.from('\ufeff[1, 2]', 'utf-16le'), ''],
  ['text', '[2027-01-04 10:00] started', ''],
  ['xml', '<svg onload="alert(1)"/>', 'a.svg'],
  ['text', '<!DOCTYPE html><br>', ''],
  ['table', 'a;b', 'A.CSV'],
  ['table', Buffer.from('a;b\nZo\xeb;1', 'latin1'), 'a.csv'],
  ['text', 'BMW makes cars', ''],
  ['image', Buffer.from('89504e470d0a1a0a', 'hex'), 'a.txt'],
  ['hex', Buffer.from('1f8b080000000000', 'hex'), 'a.json'],
])('%s is chosen for %j', (format, data, filename) => {
  expect(guessFormat(Buffer.from(data), filename)).toBe(format);
});
