/** Content that is read a range at a time, however large it is. */
export interface Bytes {
  size: number;
  read(start: number, end: number): Promise<Uint8Array<ArrayBuffer>>;
}

export const encodings = ['utf-8', 'utf-16le', 'utf-16be', 'windows-1252'] as const;
export type Encoding = (typeof encodings)[number];

export const chunkSize = 256 * 1024;
/** A chunk is read with this many bytes more, to finish its last character. */
export const overhang = 3;

export function markedEncoding(head: Uint8Array): Encoding {
  const mark = ((head[0] ?? 0) << 8) | (head[1] ?? 0);
  return mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8';
}

/** Where the first character starts that does not start before an index. */
function boundary(bytes: Uint8Array, index: number, encoding: Encoding): number {
  if (encoding === 'utf-8') {
    let at = index;
    while (at < index + overhang && ((bytes[at] ?? 0) & 0xc0) === 0x80) at++;
    return at;
  }
  const high = encoding === 'windows-1252' ? 0 : (bytes[index + (encoding === 'utf-16le' ? 1 : 0)] ?? 0);
  return (high & 0xfc) === 0xdc ? index + 2 : index;
}

/** The characters that start in a range, so that ranges side by side split none. */
export async function readText(content: Bytes, start: number, length: number, encoding: Encoding): Promise<string> {
  const bytes = await content.read(start, Math.min(start + length + overhang, content.size));
  const own = bytes.subarray(start === 0 ? 0 : boundary(bytes, 0, encoding), boundary(bytes, length, encoding));
  return new TextDecoder(encoding, { ignoreBOM: start > 0 }).decode(own);
}
