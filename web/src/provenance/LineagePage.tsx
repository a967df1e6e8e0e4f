import { Alert, Button, Group, Text, Title } from '@mantine/core';
import { ArrowLeft, GitFork, RefreshCw } from 'lucide-react';
import { Link, useLocation, useParams } from 'wouter';
import { path, refresh, type Trace, useGet } from '../api';
import { EmptyState, Loaded, plural } from '../ui';
import { EventPanel } from './EventPanel';
import { LineageGraph } from './LineageGraph';
import { lineageRoute } from './routes';

export default function LineagePage() {
  const { uuid = '', eventId } = useParams();
  const [, navigate] = useLocation();
  const query = useGet<Trace>(path`/runnel-api/provenance/trace/${uuid}`);
  const events = query.data?.events ?? [];
  const current = events.find(({ id }) => id === eventId) ?? events.findLast((e) => e.flowFileUuid === uuid) ?? events[0];
  return (
    <div className="column lineage-page">
      <Group wrap="nowrap" align="flex-start" gap="xs">
        <div style={{ flex: 1 }}>
          <Title order={1}>Lineage</Title>
          <Text c="dimmed" size="sm" mt={2}>
            FlowFile {uuid}, with all that it came from and led to: {plural(events.length, 'event')}.
          </Text>
        </div>
        <Button component={Link} href="/provenance" variant="default" leftSection={<ArrowLeft size={14} />}>
          Search
        </Button>
        <Button variant="default" leftSection={<RefreshCw size={14} />} onClick={() => void refresh()}>
          Refresh
        </Button>
      </Group>
      {query.data?.errors.map((error) => (
        <Alert key={error} color="yellow" py="xs" flex="none">
          {error}
        </Alert>
      ))}
      <Loaded query={query}>
        {(trace) =>
          current ? (
            <div className="split lineage-split">
              <div className="pane">
                <LineageGraph
                  key={`${uuid} ${events.length}`}
                  trace={trace}
                  uuid={uuid}
                  current={current.id}
                  onSelect={(id) => navigate(lineageRoute(uuid, id), { replace: true })}
                />
              </div>
              <section className="column" aria-label="Event">
                <EventPanel event={current} />
              </section>
            </div>
          ) : (
            <EmptyState icon={GitFork} title="No event has this FlowFile">
              Its events have aged out, or the UUID is wrong.
            </EmptyState>
          )
        }
      </Loaded>
    </div>
  );
}
