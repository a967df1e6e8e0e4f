import type { Size } from './geometry';

/** NiFi's own, so that its flows keep their layout. */
export const sizes = {
  processor: { width: 352, height: 128 },
  group: { width: 384, height: 176 },
  remote: { width: 384, height: 176 },
  input: { width: 240, height: 48 },
  output: { width: 240, height: 48 },
  funnel: { width: 48, height: 48 },
  label: { width: 240, height: 96 },
} satisfies Record<string, Size>;

/** A connection's card has a line for its queue, and others above that. */
export const cardSize = (otherLines: number): Size => ({ width: 176, height: 28 + 16 * otherLines });

export const gridStep = 8;
