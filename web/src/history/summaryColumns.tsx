import { ActionIcon, Badge, Group, Progress, Text } from '@mantine/core';
import { ChartLine, Footprints, List, type LucideIcon } from 'lucide-react';
import { lazy } from 'react';
import { navigate } from 'wouter/use-hash-location';
import {
  api,
  type ConnectionEntity,
  type ConnectionStatusSnapshotDTO,
  pathOf,
  type ProcessGroupStatusSnapshotDTO,
  type ProcessorStatusSnapshotDTO,
  toComponent,
  useMe,
} from '../api';
import type { Column } from '../data/DataTable';
import { ComponentLink } from '../data/parts';
import { QueueDialog } from '../data/QueueDialog';
import { formatDuration } from '../data/times';
import { provenanceRoute } from '../provenance/routes';
import { formatBrief, formatBytes, notifyError, showDialog } from '../ui';
import { VersionState } from '../versions/VersionState';
import type { Charted } from './HistoryDialog';

const HistoryDialog = lazy(() => import('./HistoryDialog'));

/** A status, with the name of the group that it lies in. */
export type Placed<Status> = Status & { groupName: string };

function Tools(target: Charted) {
  const me = useMe();
  const listQueue = async () => {
    const connection = toComponent('connection', await api.get<ConnectionEntity>(pathOf(target)));
    showDialog((onClose) => <QueueDialog target={connection} onClose={onClose} />);
  };
  const tool = (label: string, Icon: LucideIcon, onClick: () => void) => (
    <ActionIcon variant="subtle" color="gray" size="sm" aria-label={label} title={label} onClick={onClick}>
      <Icon size={15} />
    </ActionIcon>
  );
  return (
    <Group gap={4} wrap="nowrap" justify="flex-end">
      {me.can('operator') &&
        target.kind === 'processor' &&
        tool('View provenance', Footprints, () => navigate(provenanceRoute(target.id)))}
      {me.can('operator') && target.kind === 'connection' && tool('List queue', List, () => void listQueue().catch(notifyError))}
      {tool('Status history', ChartLine, () => showDialog((onClose) => <HistoryDialog target={target} onClose={onClose} />))}
    </Group>
  );
}

const tools = <Row extends { id: string; name: string }>(kind: Charted['kind']): Column<Row> => ({
  title: 'Actions',
  width: 72,
  show: ({ id, name }) => <Tools kind={kind} id={id} name={name} />,
});

function amount<Row>(title: string, count: (row: Row) => number, aside: (row: Row) => string): Column<Row> {
  return {
    title,
    width: 86,
    numeric: true,
    value: count,
    show: (row) => (
      <>
        {formatBrief(count(row))}
        <Text span size="xs" c="dimmed" display="block">
          {aside(row)}
        </Text>
      </>
    ),
  };
}

type Traffic = Pick<ProcessorStatusSnapshotDTO, 'flowFilesIn' | 'bytesIn' | 'flowFilesOut' | 'bytesOut'>;
const traffic = [
  amount<Traffic>(
    'In',
    (s) => s.flowFilesIn,
    (s) => formatBytes(s.bytesIn),
  ),
  amount<Traffic>(
    'Out',
    (s) => s.flowFilesOut,
    (s) => formatBytes(s.bytesOut),
  ),
];
const queued = amount<{ flowFilesQueued: number; bytesQueued: number }>(
  'Queued',
  (s) => s.flowFilesQueued,
  (s) => formatBytes(s.bytesQueued),
);
const work: Column<{ bytesRead: number; bytesWritten: number }>[] = [
  { title: 'Read', width: 86, numeric: true, value: (s) => s.bytesRead, show: (s) => formatBytes(s.bytesRead) },
  { title: 'Written', width: 86, numeric: true, value: (s) => s.bytesWritten, show: (s) => formatBytes(s.bytesWritten) },
];
const inGroup: Column<Placed<unknown>> = { title: 'Group', value: (s) => s.groupName };
const named: Column<{ id: string; groupId?: string; name: string }> = {
  title: 'Name',
  width: 250,
  wraps: true,
  value: (s) => s.name,
  show: (s) => (
    <ComponentLink groupId={s.groupId ?? s.id} id={s.groupId && s.id}>
      {s.name || 'Connection'}
    </ComponentLink>
  ),
};

export const processorColumns: Column<Placed<ProcessorStatusSnapshotDTO>>[] = [
  named,
  { title: 'Type', value: (s) => s.type },
  inGroup,
  {
    title: 'State',
    width: 92,
    value: (s) => s.runStatus,
    show: (s) => (
      <Badge
        size="sm"
        color={{ Running: 'green', Invalid: 'yellow' }[s.runStatus] ?? 'gray'}
        variant={s.runStatus === 'Disabled' ? 'outline' : 'light'}
      >
        {s.runStatus}
      </Badge>
    ),
  },
  ...traffic,
  ...work,
  amount(
    'Tasks',
    (s) => s.taskCount,
    (s) => formatDuration(s.tasksDurationNanos / 1e6),
  ),
  tools('processor'),
];

const fillOf = (s: ConnectionStatusSnapshotDTO) => Math.max(s.percentUseCount, s.percentUseBytes);

export const queueColumns: Column<Placed<ConnectionStatusSnapshotDTO>>[] = [
  named,
  { title: 'From', value: (s) => s.sourceName || 'Funnel' },
  { title: 'To', value: (s) => s.destinationName || 'Funnel' },
  inGroup,
  queued,
  {
    title: 'Full',
    width: 130,
    numeric: true,
    value: fillOf,
    show: (s) => (
      <Group gap={6} wrap="nowrap">
        <Progress
          flex={1}
          size="sm"
          aria-hidden
          value={fillOf(s)}
          color={fillOf(s) >= 85 ? 'red' : fillOf(s) >= 60 ? 'yellow' : undefined}
        />
        <Text span inherit w={36}>
          {fillOf(s)}%
        </Text>
      </Group>
    ),
  },
  ...traffic,
  tools('connection'),
];

export const groupColumns: Column<Placed<ProcessGroupStatusSnapshotDTO>>[] = [
  named,
  { ...inGroup, title: 'Inside' },
  {
    title: 'Version',
    width: 170,
    value: (s) => s.versionedFlowState ?? '',
    show: (s) => <VersionState state={s.versionedFlowState} />,
  },
  queued,
  ...traffic,
  ...work,
  tools('group'),
];
