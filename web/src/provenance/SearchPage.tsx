import { ActionIcon, Alert, Button, Drawer, Group, Text } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { Footprints, GitFork } from 'lucide-react';
import { useEffect, useState } from 'react';
import { Link, useParams } from 'wouter';
import { api, type FoundEvents, type Me, type TimedEvent, useMe } from '../api';
import { type Column, DataTable } from '../data/DataTable';
import { ComponentLink } from '../data/parts';
import { formatTime } from '../data/times';
import { EmptyState, formatBytes, Loaded, Page, plural } from '../ui';
import { EventBadge } from './EventBadge';
import { EventPanel } from './EventPanel';
import { type Filters, noFilters, toRequest } from './filters';
import { lineageRoute } from './routes';
import { SearchForm } from './SearchForm';

const mostEvents = 10_000;

/** So that coming back from a lineage finds the search as it was. */
const lastSearch = new WeakMap<Me, Filters>();

const columns: Column<TimedEvent>[] = [
  { title: 'Time', width: 196, value: (e) => e.millis, show: (e) => formatTime(e.millis, 'millis') },
  { title: 'Type', width: 172, value: (e) => e.eventType, show: (e) => <EventBadge type={e.eventType} /> },
  {
    title: 'Component',
    value: (e) => e.componentName,
    show: (e) => (
      <ComponentLink groupId={e.groupId} id={e.componentId}>
        {e.componentName}
      </ComponentLink>
    ),
  },
  { title: 'Details', value: (e) => e.transitUri ?? e.details ?? e.relationship ?? '' },
  {
    title: 'FlowFile',
    width: 290,
    value: (e) => e.flowFileUuid,
    show: (e) => (
      <Text span size="xs" ff="monospace">
        {e.flowFileUuid}
      </Text>
    ),
  },
  { title: 'Size', width: 90, numeric: true, value: (e) => e.fileSizeBytes, show: (e) => formatBytes(e.fileSizeBytes) },
  {
    title: 'Lineage',
    width: 44,
    show: (e) => (
      <ActionIcon
        component={Link}
        href={lineageRoute(e.flowFileUuid, e.id)}
        variant="subtle"
        size="sm"
        display="flex"
        tabIndex={-1}
        aria-label="Lineage"
        title="Lineage"
      >
        <GitFork size={15} />
      </ActionIcon>
    ),
  },
];

function Search({ componentId }: { componentId: string }) {
  const me = useMe();
  const last = lastSearch.get(me);
  const [filters, setFilters] = useState(
    last && ['', last.componentId].includes(componentId) ? last : { ...noFilters, componentId },
  );
  useEffect(() => void lastSearch.set(me, filters), [me, filters]);
  const [round, setRound] = useState(0);
  const [event, setEvent] = useState<TimedEvent>();
  const found = useQuery({
    queryKey: ['provenance', filters, round],
    // A search that is replaced stops at the server too.
    queryFn: ({ signal }) => api.post<FoundEvents>('/runnel-api/provenance/search', toRequest(filters, Date.now()), { signal }),
    structuralSharing: false,
    gcTime: 0,
  });
  const search = (next: Filters) => {
    setFilters(next);
    setRound(round + 1);
  };
  return (
    <Page
      title="Provenance"
      description="Every step of every FlowFile. Open an event to see what it changed, trace it or replay it."
    >
      <SearchForm initial={filters} onSearch={search} />
      <Loaded query={found}>
        {({ events, more, oldestMillis, errors }) => (
          <>
            {errors.map((error) => (
              <Alert key={error} color="yellow" mt="sm">
                {error}
              </Alert>
            ))}
            {events.length === 0 ? (
              <EmptyState icon={Footprints} title={oldestMillis ? 'No event matches' : 'Nothing has happened yet'}>
                {oldestMillis
                  ? `The oldest event that is kept is from ${formatTime(oldestMillis)}.`
                  : 'Start a flow, and each of its steps will be here.'}
              </EmptyState>
            ) : (
              <>
                <Group gap="xs" mt="md">
                  <Text size="sm" fw={600} role="status">
                    {more && 'The newest '}
                    {plural(events.length, 'event')}
                  </Text>
                  {more && filters.limit < mostEvents && (
                    <Button variant="subtle" size="compact-sm" onClick={() => search({ ...filters, limit: mostEvents })}>
                      Find more
                    </Button>
                  )}
                  <Text size="xs" c="dimmed" ml="auto">
                    Kept since {formatTime(oldestMillis ?? 0)}
                  </Text>
                </Group>
                <DataTable<TimedEvent>
                  label="Events"
                  rows={events}
                  columns={columns}
                  keyOf={(e) => e.id}
                  selected={event?.id}
                  onSelect={setEvent}
                />
              </>
            )}
          </>
        )}
      </Loaded>
      <Drawer opened={!!event} onClose={() => setEvent(undefined)} size={760} title="Event">
        <div className="column" style={{ height: 'calc(100dvh - 80px)' }}>
          {event && <EventPanel event={event} linksToLineage />}
        </div>
      </Drawer>
    </Page>
  );
}

export default function SearchPage() {
  const { componentId = '' } = useParams();
  return <Search key={componentId} componentId={componentId} />;
}
