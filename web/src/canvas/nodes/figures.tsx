import { formatBrief, formatBytes } from '../../ui';
import { useActivity } from '../activity';

const rates = new Intl.NumberFormat('en', { notation: 'compact', maximumSignificantDigits: 2 });
export const formatRate = (rate = 0) => `${rates.format(rate)}/s`;

const formatMillis = (millis = 0) => (millis < 1000 ? `${millis} ms` : `${(millis / 1000).toFixed(1)} s`);

function Figure({ name, value = 0, note }: { name: string; value?: number | string; note: string }) {
  return (
    <div className="figure" data-none={!value || undefined}>
      <span>{name}</span>
      <b>{typeof value === 'number' ? formatBrief(value) : value}</b>
      <span>{note}</span>
    </div>
  );
}

export function Figures({ id, isGroup }: { id: string; isGroup?: boolean }) {
  const a = useActivity(id);
  return (
    <div className="figures" title="In, out and tasks are of the last five minutes">
      <Figure name="In" value={a.in} note={formatBytes(a.bytesIn ?? 0)} />
      <Figure name="Out" value={a.out} note={formatBytes(a.bytesOut ?? 0)} />
      {isGroup ? (
        <Figure name="Queued" value={a.queued} note={formatBytes(a.queuedBytes ?? 0)} />
      ) : (
        <Figure name="Tasks" value={a.tasks} note={formatMillis(a.busyMillis)} />
      )}
      <Figure name="Rate" value={a.rate && formatRate(a.rate)} note={a.threads ? `${a.threads} at work` : ''} />
    </div>
  );
}
