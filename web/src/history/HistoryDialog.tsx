import { Group, Modal, SegmentedControl, SimpleGrid, Text } from '@mantine/core';
import { useState } from 'react';
import { kinds, path, type StatusHistoryEntity, useGet } from '../api';
import { formatDuration } from '../data/times';
import { formatBrief, formatBytes, Loaded } from '../ui';
import { Chart, type ChartKind } from './Chart';
import { toSeries } from './series';

const bytes = { format: formatBytes, steps: Array.from({ length: 50 }, (_, power) => 2 ** power) };

const charts: ChartKind[] = [
  { title: 'Queued FlowFiles', lines: { queuedCount: 'Queued' }, format: formatBrief },
  { title: 'Queued bytes', lines: { queuedBytes: 'Queued' }, ...bytes },
  { title: 'FlowFiles in and out', lines: { inputCount: 'In', outputCount: 'Out' }, format: formatBrief },
  { title: 'Bytes in and out', lines: { inputBytes: 'In', outputBytes: 'Out' }, ...bytes },
  { title: 'Bytes read and written', lines: { bytesRead: 'Read', bytesWritten: 'Written' }, ...bytes },
  { title: 'Tasks', lines: { taskCount: 'Tasks' }, format: formatBrief },
  { title: 'Time in tasks', lines: { taskMillis: 'Time' }, format: formatDuration },
  { title: 'Errors', lines: { errorCount: 'Errors' }, format: formatBrief },
];

const spans = Object.entries({ '15 min': 900, '1 hour': 3600, '6 hours': 21_600, '24 hours': 86_400 }).map(
  ([label, seconds]) => ({ label, value: String(seconds) }),
);

export interface Charted {
  kind: 'processor' | 'connection' | 'group';
  id: string;
  name: string;
}

export default function HistoryDialog({ target, onClose }: { target: Charted; onClose(): void }) {
  const [span, setSpan] = useState('3600');
  const query = useGet<StatusHistoryEntity>(path`/nifi-api/flow/${kinds[target.kind].path}/${target.id}/status/history`, {
    every: 10_000,
  });
  return (
    <Modal opened onClose={onClose} size={1100} title={`Status history: ${target.name}`}>
      <Group justify="space-between" mb="sm">
        <Text size="sm" c="dimmed">
          There is a point each minute. All but what is queued are sums over the five minutes before it.
        </Text>
        <SegmentedControl size="xs" aria-label="Period" data={spans} value={span} onChange={setSpan} />
      </Group>
      <Loaded query={query}>
        {({ statusHistory: { fieldDescriptors, aggregateSnapshots } }) => (
          <SimpleGrid cols={{ base: 1, sm: 2 }} spacing="sm">
            {charts
              .filter(({ lines }) => fieldDescriptors.some(({ field }) => field in lines))
              .map((kind) => (
                <Chart
                  key={kind.title}
                  kind={kind}
                  seconds={Number(span)}
                  data={toSeries(aggregateSnapshots, Object.keys(kind.lines))}
                />
              ))}
          </SimpleGrid>
        )}
      </Loaded>
    </Modal>
  );
}
