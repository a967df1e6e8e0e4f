import { Alert, Badge, Button, Group, Modal, Text } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { GitFork, Inbox, RefreshCw, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { api, type FlowFileEntity, type FlowFileSummaryDTO, type ListingRequestEntity, path, refresh } from '../api';
import { lineageRoute } from '../provenance/routes';
import { EmptyState, formatBytes, formatCount, Loaded, notifyError, plural } from '../ui';
import { type Column, DataTable } from './DataTable';
import { emptyQueue } from './emptyQueue';
import { Content, Facts, FilterInput, matches } from './parts';
import type { TargetProps } from './targets';
import { formatDuration } from './times';

const mostListed = 10_000;

const columns: Column<FlowFileSummaryDTO>[] = [
  { title: '#', width: 64, value: (f) => f.position },
  {
    title: 'Filename',
    value: (f) => f.filename,
    show: (f) => (
      <>
        {f.penalized && (
          <Badge color="yellow" size="sm" mr={6}>
            Penalized
          </Badge>
        )}
        {f.filename}
      </>
    ),
  },
  { title: 'Size', width: 86, numeric: true, value: (f) => f.size, show: (f) => formatBytes(f.size) },
  {
    title: 'Queued for',
    width: 108,
    numeric: true,
    value: (f) => f.queuedDuration,
    show: (f) => formatDuration(f.queuedDuration),
  },
];

function QueuedFlowFile({ connectionId, file }: { connectionId: string; file: FlowFileSummaryDTO }) {
  const at = path`/nifi-api/flowfile-queues/${connectionId}/flowfiles/${file.uuid}`;
  // It is asked for again only when a new listing still has it.
  const { data, error } = useQuery({
    queryKey: [at, file.queuedDuration],
    queryFn: () => api.get<FlowFileEntity>(at),
    placeholderData: keepPreviousData,
    staleTime: 'static',
    gcTime: 0,
  });
  const attributes = Object.entries(data?.flowFile.attributes ?? {}).sort(([a], [b]) => a.localeCompare(b));
  return (
    <div className="column">
      <Group justify="space-between" wrap="nowrap">
        <div style={{ minWidth: 0 }}>
          <Text fw={600} truncate>
            {file.filename}
          </Text>
          <Text size="xs" c="dimmed">
            Its lineage began {formatDuration(file.lineageDuration)} ago
            {file.penalized && `. Its penalty ends in ${formatDuration(file.penaltyExpiresIn)}`}
          </Text>
        </div>
        <Button
          component={Link}
          href={lineageRoute(file.uuid)}
          variant="default"
          size="xs"
          flex="none"
          leftSection={<GitFork size={14} />}
        >
          Lineage
        </Button>
      </Group>
      {error ? (
        <Alert color="yellow">{error.message} Its lineage shows where it went.</Alert>
      ) : (
        <>
          <div className="pane" style={{ flex: 'none', maxHeight: '34%' }} tabIndex={0}>
            <Facts label="Attributes" facts={attributes} />
          </div>
          {data?.flowFile.uuid === file.uuid && (
            <Content // A FlowFile that has been round a loop has the same path, and may have other content.
              key={file.queuedDuration}
              source={{ path: `${at}/content`, size: file.size, filename: file.filename, mimeType: file.mimeType }}
            />
          )}
        </>
      )}
    </div>
  );
}

export function QueueDialog({ target: connection, onClose }: TargetProps<'connection'>) {
  const [limit, setLimit] = useState(100);
  const [filter, setFilter] = useState('');
  const [chosen, setChosen] = useState<string>();
  const [confirming, setConfirming] = useState(false);
  const listing = useQuery({
    queryKey: ['listing', connection.id, limit],
    queryFn: () =>
      api.post<ListingRequestEntity>(path`/nifi-api/flowfile-queues/${connection.id}/listing-requests`, undefined, {
        query: { limit },
      }),
    select: (entity) => entity.listingRequest,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const empty = () => {
    setConfirming(true);
    emptyQueue(connection)
      .catch(notifyError)
      .finally(() => setConfirming(false));
  };
  const { source, destination } = connection.entity.component ?? {};
  const { objectCount = 0, byteCount = 0 } = listing.data?.queueSize ?? {};
  const listed = listing.data?.flowFileSummaries.length ?? 0;
  return (
    <Modal
      opened
      onClose={onClose}
      closeOnEscape={!confirming}
      size={1320}
      yOffset="4dvh"
      title={`Queue: ${source?.name || 'Funnel'} → ${destination?.name || 'Funnel'}`}
    >
      <div className="column" style={{ height: 'calc(92dvh - 80px)' }}>
        <Group gap="xs">
          <FilterInput label="Filter by filename or UUID" value={filter} onChange={setFilter} />
          <Text size="sm" c="dimmed" role="status">
            {listed < objectCount && `The first ${formatCount(listed)} of `}
            {plural(objectCount, 'FlowFile')} ({formatBytes(byteCount)})
          </Text>
          {listed < objectCount && listed >= limit && limit < mostListed && (
            <Button variant="subtle" size="compact-sm" onClick={() => setLimit(limit * 10)}>
              List more
            </Button>
          )}
          <Button ml="auto" variant="default" leftSection={<RefreshCw size={14} />} onClick={() => void refresh()}>
            Refresh
          </Button>
          <Button variant="light" color="red" leftSection={<Trash2 size={14} />} disabled={objectCount === 0} onClick={empty}>
            Empty queue
          </Button>
        </Group>
        <Loaded query={listing}>
          {({ flowFileSummaries, destinationRunning }) => {
            const files = flowFileSummaries.filter((f) => matches(filter, f.filename, f.uuid));
            const file = files.find(({ uuid }) => uuid === chosen) ?? files[0];
            if (!file && listed > 0) return <EmptyState icon={Inbox} title="No listed FlowFile matches" />;
            if (!file)
              return (
                <EmptyState icon={Inbox} title="Nothing is waiting here">
                  {destinationRunning && destination?.type === 'PROCESSOR'
                    ? 'The destination is running, and takes FlowFiles as they come. Stop it to hold them here, or look in provenance.'
                    : 'Start the source, or run it once, and then refresh.'}
                </EmptyState>
              );
            return (
              <div className="split">
                <div className="pane">
                  <DataTable
                    label="FlowFiles"
                    rows={files}
                    columns={columns}
                    keyOf={(f) => f.uuid}
                    selected={file.uuid}
                    onSelect={(f) => setChosen(f.uuid)}
                    follow
                  />
                </div>
                <QueuedFlowFile connectionId={connection.id} file={file} />
              </div>
            );
          }}
        </Loaded>
      </div>
    </Modal>
  );
}
