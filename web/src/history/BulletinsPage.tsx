import { Badge, Button, Code, SegmentedControl } from '@mantine/core';
import { Megaphone } from 'lucide-react';
import { useState } from 'react';
import { api, type BulletinBoardEntity, type BulletinDTO, useChange, useGet, useMe } from '../api';
import { type Column, DataTable } from '../data/DataTable';
import { ComponentLink, FilterInput, matches } from '../data/parts';
import { formatTime } from '../data/times';
import { confirm, EmptyState, Loaded, Page } from '../ui';

const severityOf = ({ level = '' }: BulletinDTO) => (level === 'ERROR' ? 2 : level.startsWith('WARN') ? 1 : 0);
const timeOf = ({ timestampIso = '' }: BulletinDTO) => Date.parse(timestampIso);
const levels = ['All', 'Warnings and errors', 'Errors'];

const columns: Column<BulletinDTO>[] = [
  { title: 'Time', width: 170, value: timeOf, show: (b) => formatTime(timeOf(b)) },
  {
    title: 'Level',
    width: 100,
    value: severityOf,
    show: (b) => (
      <Badge size="sm" radius="sm" color={['gray', 'yellow', 'red'][severityOf(b)]}>
        {b.level}
      </Badge>
    ),
  },
  {
    title: 'Source',
    width: 240,
    value: (b) => b.sourceName ?? '',
    show: (b) => (
      <ComponentLink groupId={b.groupId} id={b.sourceType === 'CONTROLLER_SERVICE' ? undefined : b.sourceId}>
        {b.sourceName ?? 'Runnel'}
      </ComponentLink>
    ),
  },
  {
    title: 'Message',
    wraps: true,
    value: (b) => b.message ?? '',
    show: (b) => (
      <>
        {b.message}
        {b.stackTrace && (
          <details>
            <summary>Stack</summary>
            <Code block>{b.stackTrace}</Code>
          </details>
        )}
      </>
    ),
  },
];

export default function BulletinsPage() {
  const me = useMe();
  const [filter, setFilter] = useState('');
  const [level, setLevel] = useState('All');
  const query = useGet<BulletinBoardEntity>('/nifi-api/flow/bulletin-board', { every: 3000 });
  const all = (query.data?.bulletinBoard.bulletins ?? []).flatMap(({ bulletin }) => bulletin ?? []).sort((a, b) => b.id - a.id);
  const shown = all.filter((b) => severityOf(b) >= levels.indexOf(level) && matches(filter, b.sourceName, b.message));
  const newest = all.find((b) => b.sourceId);
  const clear = useChange(async () => {
    const message = "This removes every component's bulletins, for all users. The server's log keeps them.";
    if (await confirm({ title: 'Clear the bulletins?', message, action: 'Clear' }))
      await api.post('/nifi-api/flow/process-groups/root/bulletins/clear-requests', { fromTimestamp: newest?.timestampIso });
  });
  return (
    <Page
      title="Bulletins"
      description="What components have reported in the last 24 hours."
      actions={
        <>
          <SegmentedControl aria-label="Level" data={levels} value={level} onChange={setLevel} />
          <FilterInput label="Filter by source or message" value={filter} onChange={setFilter} />
          {me.can('operator') && (
            <Button variant="default" disabled={!newest} onClick={() => clear.mutate()}>
              Clear all
            </Button>
          )}
        </>
      }
    >
      <Loaded query={query}>
        {() =>
          shown.length > 0 ? (
            <DataTable label="Bulletins" rows={shown} columns={columns} keyOf={(b) => String(b.id)} />
          ) : (
            <EmptyState icon={Megaphone} title={all.length > 0 ? 'No bulletin matches' : 'All is quiet'}>
              {all.length === 0 && 'Warnings and errors appear here as they happen.'}
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}
