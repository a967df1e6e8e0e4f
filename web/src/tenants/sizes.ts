const units = ['B', 'KB', 'MB', 'GB', 'TB', 'PB'];

/** Splits a size by the largest unit that loses nothing of it. */
export function exactSize(bytes: number) {
  const power = bytes === 0 ? units.indexOf('GB') : units.findLastIndex((_, index) => bytes % 1024 ** index === 0);
  return { amount: bytes / 1024 ** power, unit: units[power] as string };
}

export const sizeUnits = (unit: string) => units.filter((other) => other === unit || ['MB', 'GB', 'TB'].includes(other));

export const bytesOf = (amount: number, unit: string) => Math.round(amount * 1024 ** units.indexOf(unit));
