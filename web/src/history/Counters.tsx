import { Button } from '@mantine/core';
import { Hash } from 'lucide-react';
import { api, type CounterDTO, type CountersEntity, path, useChange, useGet, useMe } from '../api';
import { type Column, DataTable } from '../data/DataTable';
import { matches } from '../data/parts';
import { EmptyState, Loaded } from '../ui';

export function Counters({ filter }: { filter: string }) {
  const me = useMe();
  const query = useGet<CountersEntity>('/nifi-api/counters', { every: 3000 });
  const reset = useChange((id: string) => api.put(path`/nifi-api/counters/${id}`));
  const columns: Column<CounterDTO>[] = [
    { title: 'Counter', value: (c) => c.name },
    { title: 'Counted by', value: (c) => c.context },
    { title: 'Value', width: 160, numeric: true, value: (c) => c.valueCount },
    {
      title: 'Actions',
      width: 90,
      numeric: true,
      show: (c) =>
        me.can('operator') && (
          <Button variant="subtle" size="compact-xs" onClick={() => reset.mutate(c.id)}>
            Reset
          </Button>
        ),
    },
  ];
  return (
    <Loaded query={query}>
      {({ counters: { aggregateSnapshot } }) => {
        const rows = aggregateSnapshot.counters
          .filter((c) => matches(filter, c.name, c.context))
          .sort((a, b) => a.name.localeCompare(b.name) || a.context.localeCompare(b.context));
        return rows.length > 0 ? (
          <DataTable label="Counters" rows={rows} columns={columns} keyOf={(c) => c.id} />
        ) : (
          <EmptyState icon={Hash} title={filter ? 'No counter matches' : 'Nothing has been counted'}>
            Processors keep counters of their own, which start again when the server does.
          </EmptyState>
        );
      }}
    </Loaded>
  );
}
