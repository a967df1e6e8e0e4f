import {
  Asterisk,
  Ban,
  Check,
  CircleArrowUp,
  CircleHelp,
  type LucideIcon,
  MessageSquareWarning,
  OctagonAlert,
  Play,
  Square,
  TriangleAlert,
} from 'lucide-react';
import type { ProcessGroupEntity } from '../../api';
import { useActivity } from '../activity';
import type { RunState } from '../state';

const stateIcons = { running: Play, stopped: Square, invalid: TriangleAlert, disabled: Ban };

export function StateMark({ state, size = 14 }: { state: RunState; size?: number }) {
  const Icon = stateIcons[state];
  return <Icon className="state-mark" data-state={state} size={size} role="img" aria-label={state} />;
}

/** How many of a group's components are in each state. */
export function StateCounts({ counts }: { counts: ProcessGroupEntity }) {
  return (Object.keys(stateIcons) as RunState[]).map((state) => {
    const count = counts[`${state}Count`];
    return (
      <span key={state} className="count" data-none={!count || undefined} title={`${count} ${state}`}>
        <StateMark state={state} size={12} />
        {count}
      </span>
    );
  });
}

const versionMarks: Record<string, [LucideIcon, tone: string, words: string]> = {
  UP_TO_DATE: [Check, 'good', 'Up to date'],
  LOCALLY_MODIFIED: [Asterisk, 'warn', 'Locally modified'],
  STALE: [CircleArrowUp, 'warn', 'A newer version exists'],
  LOCALLY_MODIFIED_AND_STALE: [OctagonAlert, 'bad', 'Locally modified, and a newer version exists'],
  SYNC_FAILURE: [CircleHelp, 'bad', 'The registry cannot be read'],
};

export function VersionMark({ state = '' }: { state?: string }) {
  const mark = versionMarks[state];
  if (!mark) return null;
  const [Icon, tone, words] = mark;
  return (
    <span className="mark" data-tone={tone} role="img" aria-label={words} title={words}>
      <Icon size={16} strokeWidth={2.75} />
    </span>
  );
}

export const toneOfLevel = (level?: string) => ({ ERROR: 'bad', WARN: 'warn', WARNING: 'warn' })[level ?? ''] ?? 'info';

export function BulletinMark({ id }: { id: string }) {
  const bulletin = useActivity(id, (activity) => activity.bulletin);
  if (!bulletin) return null;
  return (
    <span
      className="bulletin-mark"
      data-tone={toneOfLevel(bulletin.level)}
      role="img"
      aria-label={`Bulletin: ${bulletin.level}`}
      title={`${bulletin.sourceName}: ${bulletin.message}`}
    >
      <MessageSquareWarning size={14} />
    </span>
  );
}
