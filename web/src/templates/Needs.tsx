import { Accordion, Anchor, Badge, Group, Text } from '@mantine/core';
import { CircleCheck } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { FlowNeeds, Need } from '../api';
import { ComponentLink } from '../data/parts';
import { plural } from '../ui';

const sections = [
  {
    kind: 'type',
    title: 'Missing types',
    color: 'red',
    help: 'These are kept as placeholders with their settings, and cannot start. A plugin can supply one.',
  },
  {
    kind: 'unsupported',
    title: 'Unsupported settings',
    color: 'red',
    help: 'NiFi has these and Runnel does not. Their components cannot start.',
  },
  { kind: 'secret', title: 'Secrets to set', color: 'yellow', help: 'Flow files leave secrets out.' },
  { kind: 'setting', title: 'Settings to fill in', color: 'yellow', help: 'NiFi would not start these either.' },
  {
    kind: 'disabled-service',
    title: 'Services to enable',
    color: 'blue',
    help: 'Services arrive disabled. These lack nothing else.',
  },
  {
    kind: 'optional-secret',
    title: 'Optional secrets',
    color: 'gray',
    help: 'A flow file does not say whether these were set. Set those that you use.',
  },
];

const mostShown = 200;
const nouns = { PROCESSOR: 'processor', CONNECTION: 'connection', PROCESS_GROUP: 'group', CONTROLLER_SERVICE: 'service' };

export const describeCounts = ({ counts }: FlowNeeds) =>
  Object.entries(nouns)
    .flatMap(([kind, noun]) => (counts[kind] ? [plural(counts[kind], noun)] : []))
    .join(', ') || 'No processors';

function groupBy(needs: Need[], keyOf: (need: Need) => string) {
  const groups = new Map<string, [Need, ...Need[]]>();
  for (const need of needs) if (!groups.get(keyOf(need))?.push(need)) groups.set(keyOf(need), [need]);
  return [...groups.values()];
}

function Few({ children }: { children: ReactNode[] }) {
  const [all, setAll] = useState(false);
  if (all || children.length <= 3) return children;
  return (
    <>
      {children.slice(0, 2)}
      <Anchor component="button" type="button" inherit onClick={() => setAll(true)}>
        and {children.length - 2} more
      </Anchor>
    </>
  );
}

function Section({ needs, placed }: { needs: Need[]; placed?: boolean }) {
  const link = (need: Need) => (
    <ComponentLink
      groupId={placed ? need.groupId : undefined}
      id={need.componentKind === 'CONTROLLER_SERVICE' ? undefined : need.componentId}
    >
      {need.component || 'The group itself'}
    </ComponentLink>
  );
  const byType = needs[0]?.kind === 'type';
  const rows = groupBy(needs, (need) => (byType ? (need.subject ?? '') : need.componentId));
  return (
    <table className="facts">
      <tbody>
        {rows.slice(0, mostShown).map((row) => (
          <tr key={row[0].componentId}>
            <th scope="row" style={{ width: '42%' }}>
              {byType ? row[0].subject?.replaceAll('.', '.\u200b') : link(row[0])}
            </th>
            <td>
              <Few>
                {row.map((need, i) => (
                  <div key={i}>{byType ? link(need) : need.message}</div>
                ))}
              </Few>
            </td>
          </tr>
        ))}
        {rows.length > mostShown && (
          <tr>
            <td colSpan={2}>and {rows.length - mostShown} more</td>
          </tr>
        )}
      </tbody>
    </table>
  );
}

/** Once they are `placed`, components are links to the canvas. */
export function Needs({ needs, placed }: { needs: Need[]; placed?: boolean }) {
  const present = sections
    .map((section) => ({ ...section, own: needs.filter(({ kind }) => kind === section.kind) }))
    .filter(({ own }) => own.length > 0);
  return (
    <>
      {needs.every(({ kind }) => kind === 'optional-secret') && (
        <Group gap="xs" role="status" className="pane" p="sm" fz="sm">
          <CircleCheck size={18} color="var(--good)" /> It needs nothing more, and is ready to start.
        </Group>
      )}
      {present.length > 0 && (
        <Accordion multiple variant="contained" defaultValue={sections.slice(0, 4).map(({ kind }) => kind)}>
          {present.map(({ kind, title, color, help, own }) => (
            <Accordion.Item key={kind} value={kind} bg="none">
              <Accordion.Control>
                <Group gap="xs">
                  <Text size="sm" fw={600}>
                    {title}
                  </Text>
                  <Badge color={color} size="sm">
                    {kind === 'type' ? new Set(own.map(({ subject }) => subject)).size : own.length}
                  </Badge>
                </Group>
              </Accordion.Control>
              <Accordion.Panel>
                <Text size="xs" c="dimmed" mb={4}>
                  {help}
                </Text>
                <Section needs={own} placed={placed} />
              </Accordion.Panel>
            </Accordion.Item>
          ))}
        </Accordion>
      )}
    </>
  );
}
