import { createStore } from '../ui/store';
import { ApiError, refusalOf } from './errors';
import { endSession, session } from './session';

/** A path from the server's root. Build one that holds users' text with `path`. */
export type ApiPath = `/nifi-api/${string}` | `/runnel-api/${string}`;

export interface RequestOptions {
  query?: Record<string, string | number | boolean | undefined>;
  headers?: Record<string, string>;
  signal?: AbortSignal;
}

/** A template tag that escapes what it is given: path`/runnel-api/users/${name}`. */
export const path = (parts: TemplateStringsArray, ...values: (string | number)[]) =>
  String.raw(parts, ...values.map(encodeURIComponent)) as ApiPath;

/** The page is at /nifi/, below whatever path a proxy adds. */
export const urlOf = (to: ApiPath) => new URL(`..${to}`, location.href);

/** Whether the last request got an answer. */
export const reachable = createStore(true);

/** The server's names for the edits of the last request that made any, by which it can undo them. */
export const undoable = createStore<string[]>([]);

const isEncoded = (body: unknown) => body instanceof Blob || body instanceof FormData || body instanceof URLSearchParams;

/** Sends a file or a form as it is, and any other body as JSON. A refusal is thrown as an ApiError. */
async function raw(method: string, to: ApiPath, body?: unknown, options: RequestOptions = {}): Promise<Response> {
  const url = urlOf(to);
  for (const [name, value] of Object.entries(options.query ?? {})) {
    if (value !== undefined) url.searchParams.set(name, String(value));
  }
  const { token, tenant } = session.get();
  const headers = new Headers();
  if (token) headers.set('Authorization', `Bearer ${token}`);
  if (tenant) headers.set('Runnel-Tenant', tenant);
  if (method !== 'GET') headers.set('Runnel-Undo', 'keep');
  if (body !== undefined && !isEncoded(body)) headers.set('Content-Type', 'application/json');
  for (const [name, value] of Object.entries(options.headers ?? {})) headers.set(name, value);

  const response = await fetch(url, {
    method,
    headers,
    body: isEncoded(body) ? body : JSON.stringify(body),
    signal: options.signal,
  }).catch((error: unknown) => {
    if (options.signal?.aborted) throw error;
    reachable.set(false);
    throw new ApiError(0, 'Runnel cannot be reached. Check that it is running, and try again.');
  });
  // Runnel never answers these itself, so they are a proxy's.
  reachable.set(response.status !== 502 && response.status !== 504);
  const edits = response.headers.get('Runnel-Undo');
  if (edits) undoable.set(edits.split(', '));
  if (response.ok) return response;
  if (response.status === 401 && token && token === session.get().token) endSession(true);
  throw await refusalOf(response);
}

async function json<T>(method: string, to: ApiPath, body?: unknown, options?: RequestOptions): Promise<T> {
  const response = await raw(method, to, body, { ...options, headers: { Accept: 'application/json', ...options?.headers } });
  return (response.headers.get('Content-Type')?.includes('json') ? response.json() : response.text()) as Promise<T>;
}

/** Offers bytes to the user as a file. */
export function saveFile(content: Blob, filename: string) {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content], { type: 'application/octet-stream' }));
  link.download = filename;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}

export const api = {
  raw,
  get: <T>(to: ApiPath, options?: RequestOptions) => json<T>('GET', to, undefined, options),
  post: <T>(to: ApiPath, body?: unknown, options?: RequestOptions) => json<T>('POST', to, body, options),
  put: <T>(to: ApiPath, body?: unknown, options?: RequestOptions) => json<T>('PUT', to, body, options),
  delete: <T>(to: ApiPath, options?: RequestOptions) => json<T>('DELETE', to, undefined, options),

  /** Posts a multipart form. */
  upload<T>(to: ApiPath, parts: Record<string, string | Blob>, options?: RequestOptions) {
    const form = new FormData();
    for (const [name, value] of Object.entries(parts)) form.set(name, value);
    return json<T>('POST', to, form, options);
  },

  /** Saves a reply as a file. A plain link would lack the token. */
  async download(to: ApiPath, filename: string, options?: RequestOptions) {
    saveFile(await (await raw('GET', to, undefined, options)).blob(), filename);
  },
};
