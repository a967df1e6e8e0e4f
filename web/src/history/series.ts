import type { StatusSnapshotDTO } from '../api';

const minute = 60_000;

/**
 * Gives the times in seconds, and then each field's values. The server keeps nothing of an idle
 * spell but its first minute, so a gap after zeros is zeros. Any other gap is a time it was down.
 */
export function toSeries(snapshots: StatusSnapshotDTO[], fields: string[]): [number[], ...(number | null)[][]] {
  const points = snapshots.flatMap((snapshot, i) => {
    const before = snapshots[i - 1];
    if (!before || snapshot.timestamp - before.timestamp < 2.5 * minute) return [snapshot];
    const idle = Object.values(before.statusMetrics).every((value) => value === 0);
    return [{ timestamp: snapshot.timestamp - minute, statusMetrics: idle ? before.statusMetrics : {} }, snapshot];
  });
  return [
    points.map(({ timestamp }) => timestamp / 1000),
    ...fields.map((field) => points.map((point) => point.statusMetrics[field] ?? null)),
  ];
}
