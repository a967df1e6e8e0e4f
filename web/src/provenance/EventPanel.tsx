import { Alert, Anchor, Button, Group, Stack, Tabs, Text } from '@mantine/core';
import { GitFork, RotateCcw } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { api, path, type ProvenanceEventDTO, type ProvenanceEventEntity, type TimedEvent, useChange, useGet } from '../api';
import { ComponentLink, Content, Facts } from '../data/parts';
import { formatDuration, formatTime } from '../data/times';
import { formatBytes, Loaded, notify } from '../ui';
import { AttributeChanges } from './AttributeChanges';
import { EventBadge } from './EventBadge';
import './provenance.css';
import { lineageRoute } from './routes';

const mostRelatives = 50;

function Side({ event, side, title }: { event: ProvenanceEventDTO; side: 'input' | 'output'; title: string }) {
  const attribute = (name: string) =>
    event.attributes?.find((one) => one.name === name)?.[side === 'input' ? 'previousValue' : 'value'];
  const size = event[`${side}ContentClaimFileSizeBytes`] ?? 0;
  if (!event[`${side}ContentAvailable`])
    return (
      <Alert color="gray" title={title} flex="none">
        These {formatBytes(size)} have aged out of the archive.
      </Alert>
    );
  const at = path`/nifi-api/provenance-events/${event.id}/content/${side}`;
  return <Content title={title} source={{ path: at, size, filename: attribute('filename'), mimeType: attribute('mime.type') }} />;
}

const changesContent = (event: ProvenanceEventDTO) => event.inputContentClaimFileSizeBytes !== undefined && !event.contentEqual;

function relatives(uuids: string[]) {
  if (uuids.length === 0) return undefined;
  return (
    <Stack gap={0}>
      {uuids.slice(0, mostRelatives).map((uuid) => (
        <Anchor key={uuid} component={Link} href={lineageRoute(uuid)} inherit>
          {uuid}
        </Anchor>
      ))}
      {uuids.length > mostRelatives && `and ${uuids.length - mostRelatives} more`}
    </Stack>
  );
}

const Details = ({ event }: { event: ProvenanceEventDTO }) => (
  <div className="pane">
    <Facts
      label="Details"
      facts={[
        ['Event', event.id],
        ['FlowFile UUID', event.flowFileUuid],
        ['Size', formatBytes(event.fileSizeBytes)],
        ['Age of the lineage', formatDuration(event.lineageDuration)],
        ['Component type', event.componentType],
        ['Component id', event.componentId],
        ['Relationship', event.relationship],
        ['Transit URI', event.transitUri],
        ['Alternate identifier', event.alternateIdentifierUri],
        ['Details', event.details],
        ['Parents', relatives(event.parentUuids)],
        ['Children', relatives(event.childUuids)],
      ]}
    />
  </div>
);

/** What one step did to a FlowFile. It fills a `column`. */
export function EventPanel({ event: summary, linksToLineage }: { event: TimedEvent; linksToLineage?: boolean }) {
  const query = useGet<ProvenanceEventEntity>(path`/nifi-api/provenance-events/${summary.id}`);
  const detail = query.data?.provenanceEvent;
  const [chosenTab, setTab] = useState<string | null>(null);
  const tab = chosenTab ?? (summary.eventType === 'CONTENT_MODIFIED' ? 'content' : 'attributes');
  const replay = useChange(() => api.post('/nifi-api/provenance-events/replays', { eventId: summary.eventId }), {
    onSuccess: () =>
      notify(
        `A copy of the FlowFile is queued ${detail?.sourceConnectionIdentifier ? 'before' : 'after'} ${summary.componentName}.`,
      ),
  });
  return (
    <>
      <Group wrap="nowrap" gap="xs" align="flex-start">
        <div style={{ minWidth: 0, flex: 1 }}>
          <Group gap="xs" wrap="nowrap">
            <EventBadge type={summary.eventType} />
            <Text fw={600} truncate>
              <ComponentLink groupId={summary.groupId} id={summary.componentId}>
                {summary.componentName}
              </ComponentLink>
            </Text>
          </Group>
          <Text size="xs" c="dimmed" mt={2}>
            {formatTime(summary.millis, 'millis')}
            {detail?.replayExplanation && ` · No replay: ${detail.replayExplanation}`}
          </Text>
        </div>
        {linksToLineage && (
          <Button
            component={Link}
            href={lineageRoute(summary.flowFileUuid, summary.id)}
            variant="default"
            size="xs"
            leftSection={<GitFork size={14} />}
          >
            Lineage
          </Button>
        )}
        <Button
          size="xs"
          leftSection={<RotateCcw size={14} />}
          disabled={!detail?.replayAvailable}
          loading={replay.isPending}
          onClick={() => replay.mutate()}
        >
          Replay
        </Button>
      </Group>
      <Tabs value={tab} onChange={setTab} className="column" flex={1}>
        <Tabs.List>
          <Tabs.Tab value="attributes">Attributes</Tabs.Tab>
          <Tabs.Tab value="content">Content</Tabs.Tab>
          <Tabs.Tab value="details">Details</Tabs.Tab>
        </Tabs.List>
        <Tabs.Panel value={tab} className="column" flex={1}>
          <Loaded query={query}>
            {({ provenanceEvent: event }) =>
              tab === 'attributes' ? (
                <AttributeChanges attributes={event.attributes ?? []} />
              ) : tab === 'details' ? (
                <Details event={event} />
              ) : changesContent(event) ? (
                <>
                  <Side event={event} side="input" title="Before" />
                  <Side event={event} side="output" title="After" />
                </>
              ) : (
                <Side event={event} side="output" title={event.contentEqual ? 'Unchanged' : 'Content'} />
              )
            }
          </Loaded>
        </Tabs.Panel>
      </Tabs>
    </>
  );
}
