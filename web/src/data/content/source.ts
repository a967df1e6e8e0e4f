import { api, type ApiPath, type DownloadTicket, path, urlOf } from '../../api';
import { type Bytes, chunkSize, overhang } from './chunks';

export interface ContentSource {
  path: ApiPath;
  size: number;
  filename?: string;
  mimeType?: string;
}

/** Reads the start once, since guessing the format and the first page both need it. */
export async function openContent(source: ContentSource): Promise<{ content: Bytes; head: Uint8Array }> {
  async function fetchRange(start: number, end: number) {
    const response = await api.raw('GET', source.path, undefined, { headers: { Range: `bytes=${start}-${end - 1}` } });
    if (response.status === 206) return new Uint8Array(await response.arrayBuffer());
    if (start === 0 && end >= source.size) return new Uint8Array(await response.arrayBuffer());
    await response.body?.cancel();
    throw new Error('A proxy drops the Range header, so content this large can only be downloaded.');
  }
  const head = await fetchRange(0, Math.min(source.size, chunkSize + overhang));
  const read = async (start: number, end: number) => (end <= head.length ? head.subarray(start, end) : fetchRange(start, end));
  return { head, content: { size: source.size, read } };
}

/** The browser streams it to disk, so its size does not matter. */
export async function downloadContent(source: ContentSource) {
  // A link's failure shows no reason, so learn of one first.
  await (await api.raw('GET', source.path, undefined, { headers: source.size > 0 ? { Range: 'bytes=0-0' } : {} })).body?.cancel();
  const { ticket } = await api.post<DownloadTicket>('/runnel-api/downloads', { path: source.path });
  const link = document.createElement('a');
  link.href = urlOf(path`/runnel-api/downloads/${ticket}`).href;
  link.download = '';
  link.click();
}
