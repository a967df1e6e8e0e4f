import { use } from 'react';
import type { Activity } from '../../api';
import { formatBrief, formatBytes } from '../../ui';
import { useActivity } from '../activity';
import { cardLines, type Connection } from '../layout/scene';
import { IsFar } from './detail';
import { formatRate } from './figures';

/** How a connection is doing, which colours its card and its wire. */
export function loadOf({ percentFull = 0, queued, rate }: Activity) {
  if (percentFull >= 100) return 'full';
  if (percentFull >= 60) return 'filling';
  if (rate) return 'flowing';
  return queued ? 'waiting' : 'idle';
}

function Queue({ id }: { id: string }) {
  const { queued = 0, queuedBytes = 0, percentFull = 0, rate } = useActivity(id);
  return (
    <>
      <div className="queue" data-none={!queued || undefined}>
        <b>{formatBrief(queued)} queued</b>
        <span>{percentFull >= 100 ? 'Back pressure' : rate ? formatRate(rate) : queued > 0 && formatBytes(queuedBytes)}</span>
      </div>
      <div
        className="fill"
        role="meter"
        aria-label="Queue fill"
        aria-valuenow={percentFull}
        style={{ width: `${Math.max(percentFull, queued && 2)}%` }}
      />
    </>
  );
}

export function Card({ component }: { component: Connection }) {
  const load = useActivity(component.id, loadOf);
  const { title, fromPort, toPort } = cardLines(component);
  if (use(IsFar))
    return (
      <div className="card far" data-load={load}>
        {title ?? fromPort ?? toPort}
      </div>
    );
  return (
    <div className="card" data-load={load}>
      {fromPort && (
        <div className="port" title={fromPort}>
          from {fromPort}
        </div>
      )}
      {title && (
        <div className="title" title={title}>
          {title}
        </div>
      )}
      {toPort && (
        <div className="port" title={toPort}>
          to {toPort}
        </div>
      )}
      <Queue id={component.id} />
    </div>
  );
}
