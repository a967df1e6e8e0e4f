const whole = new Intl.NumberFormat('en');
const brief = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 3 });
const rounded = new Intl.NumberFormat('en', { maximumFractionDigits: 1 });
const units = ['B', 'KB', 'MB', 'GB', 'TB', 'PB'];

export const formatCount = (count: number) => whole.format(count);

/** Gives 12.3K for 12,345. */
export const formatBrief = (count: number) => (count < 10_000 ? whole.format(count) : brief.format(count));

/** Counts in 1,024s, as NiFi does. */
export function formatBytes(bytes: number) {
  const power = Math.min(Math.floor(Math.log2(Math.max(bytes, 1)) / 10), units.length - 1);
  return `${rounded.format(bytes / 1024 ** power)} ${units[power]}`;
}

export const plural = (count: number, noun: string) => `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
