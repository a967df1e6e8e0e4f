import { Tabs } from '@mantine/core';
import { Table2 } from 'lucide-react';
import { useState } from 'react';
import { useLocation, useParams } from 'wouter';
import { type ProcessGroupStatusEntity, type ProcessGroupStatusSnapshotDTO, useGet } from '../api';
import { type Column, DataTable } from '../data/DataTable';
import { FilterInput, matches } from '../data/parts';
import { EmptyState, Loaded, Page } from '../ui';
import { Counters } from './Counters';
import { groupColumns, type Placed, processorColumns, queueColumns } from './summaryColumns';

type GroupStatus = ProcessGroupStatusSnapshotDTO;

const groupsFrom = (group: GroupStatus, groupName = ''): Placed<GroupStatus>[] => [
  { ...group, groupName },
  ...(group.processGroupStatusSnapshots ?? []).flatMap((child) => groupsFrom(child.processGroupStatusSnapshot, group.name)),
];

interface Props<Row> {
  label: string;
  filter: string;
  columns: Column<Row>[];
  rowsOf(group: Placed<GroupStatus>): Row[];
}

function StatusTable<Row extends { id: string }>({ label, filter, columns, rowsOf }: Props<Row>) {
  const query = useGet<ProcessGroupStatusEntity>('/nifi-api/flow/process-groups/root/status', {
    query: { recursive: true },
    every: 3000,
  });
  const textsOf = (row: Row) => columns.map((column) => column.value?.(row)).filter((value) => typeof value === 'string');
  return (
    <Loaded query={query}>
      {({ processGroupStatus: root }) => {
        const rows = (root ? groupsFrom(root.aggregateSnapshot) : [])
          .flatMap(rowsOf)
          .filter((row) => matches(filter, row.id, ...textsOf(row)));
        return rows.length > 0 ? (
          <DataTable label={label} rows={rows} columns={columns} keyOf={(row) => row.id} />
        ) : (
          <EmptyState icon={Table2} title={filter ? 'Nothing matches' : `There are no ${label.toLowerCase()} yet`}>
            {!filter && 'Build or import a flow on the canvas.'}
          </EmptyState>
        );
      }}
    </Loaded>
  );
}

export default function SummaryPage() {
  const { tab = 'processors' } = useParams();
  const [, navigate] = useLocation();
  const [filter, setFilter] = useState('');
  return (
    <Page
      title="Summary"
      description="All of the flow at once. Traffic and work are for the last five minutes."
      actions={<FilterInput label="Filter" value={filter} onChange={setFilter} />}
    >
      <Tabs value={tab} onChange={(to) => navigate(`/summary/${to}`, { replace: true })} keepMounted={false}>
        <Tabs.List>
          <Tabs.Tab value="processors">Processors</Tabs.Tab>
          <Tabs.Tab value="queues">Queues</Tabs.Tab>
          <Tabs.Tab value="groups">Groups</Tabs.Tab>
          <Tabs.Tab value="counters">Counters</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value="processors">
          <StatusTable
            label="Processors"
            filter={filter}
            columns={processorColumns}
            rowsOf={(g) => (g.processorStatusSnapshots ?? []).map((s) => ({ ...s.processorStatusSnapshot, groupName: g.name }))}
          />
        </Tabs.Panel>
        <Tabs.Panel value="queues">
          <StatusTable
            label="Queues"
            filter={filter}
            columns={queueColumns}
            rowsOf={(g) => (g.connectionStatusSnapshots ?? []).map((s) => ({ ...s.connectionStatusSnapshot, groupName: g.name }))}
          />
        </Tabs.Panel>
        <Tabs.Panel value="groups">
          <StatusTable label="Groups" filter={filter} columns={groupColumns} rowsOf={(g) => [g]} />
        </Tabs.Panel>
        <Tabs.Panel value="counters">
          <Counters filter={filter} />
        </Tabs.Panel>
      </Tabs>
    </Page>
  );
}
