import { type Bytes, chunkSize, type Encoding, markedEncoding, readText } from './chunks';
import { indentJson, indentXml, jsonStart, xmlStart } from './indent';
import { type Page, scanned } from './pages';
import { csvRows, jsonRows } from './records';

export interface Reading {
  content: Bytes;
  /** The content's first bytes. */
  head: Uint8Array;
  encoding: Encoding;
  header: boolean;
}

export interface Format {
  label: string;
  /** Set if any page can be read without those before it: its size in bytes. */
  stride?: number;
  /** Whether it turns bytes into text. */
  decodes: boolean;
  open(reading: Reading, offset: number): Promise<Page>;
}

const hexStride = 16 * 1024;
const largestImage = 64 << 20;

export function hexDump(bytes: Uint8Array, offset: number): string {
  const lines = [];
  for (let at = 0; at < bytes.length; at += 16) {
    const row = [...bytes.subarray(at, at + 16)];
    const digits = row.map((byte, i) => (i === 8 ? ' ' : '') + byte.toString(16).padStart(2, '0')).join(' ');
    const letters = String.fromCharCode(...row.map((byte) => (byte >= 32 && byte < 127 ? byte : 46)));
    lines.push(`${(offset + at).toString(16).padStart(8, '0')}  ${digits.padEnd(48)}  ${letters}`);
  }
  return lines.join('\n');
}

const startOf = (head: Uint8Array, encoding: Encoding) => new TextDecoder(encoding).decode(head.subarray(0, 4096)).trimStart();
const looksLikeJson = (start: string) => /^(\{\s*["}]|\[\s*(["{[\]]|(-?[\d.]+|true|false|null)\s*[,\]]))/.test(start);

export const holdsJson = ({ head, encoding }: Pick<Reading, 'head' | 'encoding'>) => looksLikeJson(startOf(head, encoding));

// The keys are in the order of the viewer's switch.
export const formats = {
  text: {
    label: 'Text',
    stride: chunkSize,
    decodes: true,
    open: async ({ content, encoding }, offset) => ({
      body: { kind: 'text', text: await readText(content, offset, chunkSize, encoding) },
      end: Math.min(offset + chunkSize, content.size),
    }),
  },
  json: { label: 'JSON', decodes: true, open: ({ content, encoding }) => scanned(content, encoding, indentJson, jsonStart) },
  xml: { label: 'XML', decodes: true, open: ({ content, encoding }) => scanned(content, encoding, indentXml, xmlStart) },
  table: {
    label: 'Table',
    decodes: true,
    open: (reading) =>
      holdsJson(reading)
        ? scanned(reading.content, reading.encoding, jsonRows, { count: 0, inArray: false })
        : scanned(reading.content, reading.encoding, csvRows, { count: 0, header: reading.header ? undefined : [] }),
  },
  image: {
    label: 'Image',
    decodes: false,
    async open({ content, head }) {
      if (!isImage(head)) throw new Error('This is not a PNG, JPEG, GIF, WebP, AVIF or BMP image.');
      if (content.size > largestImage) throw new Error('The image is over 64 MB. Download it to see it.');
      // Browsers tell raster formats apart themselves. With this type, none opens it as a page.
      return {
        body: { kind: 'image', blob: new Blob([await content.read(0, content.size)], { type: 'image/png' }) },
        end: content.size,
      };
    },
  },
  hex: {
    label: 'Hex',
    stride: hexStride,
    decodes: false,
    async open({ content }, offset) {
      const end = Math.min(offset + hexStride, content.size);
      return { body: { kind: 'hex', text: hexDump(await content.read(offset, end), offset) }, end };
    },
  },
} satisfies Record<string, Format>;

export type FormatName = keyof typeof formats;

// SVG is left out on purpose: it is markup, and is shown as XML.
function isImage(head: Uint8Array): boolean {
  const start = String.fromCharCode(...head.subarray(0, 12));
  return (
    /^(\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF[^]{4}WEBP|[^]{4}ftypavif)/.test(start) ||
    (start.startsWith('BM') && start.slice(6, 10) === '\0\0\0\0')
  );
}

/** The content has the first word, since a flow often leaves the name and type as they were. */
export function guessFormat(head: Uint8Array, filename = '', mimeType = ''): FormatName {
  if (isImage(head)) return 'image';
  const start = startOf(head, markedEncoding(head));
  const unprintable = Array.from(start).filter((c) => c === '\ufffd' || (c < ' ' && !'\t\r\n\x1b'.includes(c))).length;
  if (start.includes('\0') || unprintable > Math.max(start.length / 10, 2)) return 'hex';
  if (looksLikeJson(start)) return 'json';
  if (/^<[?!a-z_]/i.test(start)) return /html/i.test(mimeType) || /^<(!doctype )?html/i.test(start) ? 'text' : 'xml';
  return /csv|tab-separated/i.test(mimeType) || /\.[ct]sv$/i.test(filename) ? 'table' : 'text';
}
