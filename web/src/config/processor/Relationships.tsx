import { Checkbox, SimpleGrid, Stack, Table, Text } from '@mantine/core';
import { type ConnectionsEntity, path, type RelationshipDTO, useGet } from '../../api';
import type { Form } from '../form/edits';
import { ChoiceField, NumberField, TextField } from '../form/fields';
import type { ProcessorValues } from './subject';

interface Props {
  form: Form<ProcessorValues>;
  id: string;
  groupId: string;
  relationships: RelationshipDTO[];
}

export function Relationships({ form, id, groupId, relationships }: Props) {
  const connections = useGet<ConnectionsEntity>(path`/nifi-api/process-groups/${groupId}/connections`).data?.connections ?? [];
  const destinationsOf = (name: string) =>
    connections
      .filter((c) => c.sourceId === id && c.component?.selectedRelationships?.includes(name))
      .map((c) => c.component?.destination?.name);

  function box(list: 'autoTerminatedRelationships' | 'retriedRelationships', name: string, label: string, disabled = false) {
    const others = form.values[list].filter((other) => other !== name);
    return (
      <Checkbox
        aria-label={`${label} ${name}`}
        checked={form.values[list].includes(name)}
        disabled={form.readOnly || disabled}
        onChange={(event) => form.set({ [list]: event.target.checked ? [...others, name].sort() : others })}
      />
    );
  }

  return (
    <Stack>
      <Text size="sm" c="dimmed">
        {relationships.length > 0
          ? 'Each relationship needs a connection, or must be terminated, which drops its FlowFiles.'
          : 'It has no relationships.'}
      </Text>
      <Table hidden={relationships.length === 0}>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Relationship</Table.Th>
            <Table.Th>Leads to</Table.Th>
            <Table.Th w={80}>Terminate</Table.Th>
            <Table.Th w={50}>Retry</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody className="users-text">
          {relationships.map(({ name, description }) => {
            const destinations = destinationsOf(name);
            return (
              <Table.Tr key={name}>
                <Table.Td>
                  <Text size="sm" fw={600}>
                    {name}
                  </Text>
                  <Text size="xs" c="dimmed">
                    {description}
                  </Text>
                </Table.Td>
                <Table.Td miw={110}>
                  {destinations.join(', ') || (
                    <Text span size="sm" c={form.values.autoTerminatedRelationships.includes(name) ? 'dimmed' : 'var(--warn)'}>
                      Nowhere
                    </Text>
                  )}
                </Table.Td>
                <Table.Td>{box('autoTerminatedRelationships', name, 'Terminate', destinations.length > 0)}</Table.Td>
                <Table.Td>{box('retriedRelationships', name, 'Retry')}</Table.Td>
              </Table.Tr>
            );
          })}
        </Table.Tbody>
      </Table>
      {form.values.retriedRelationships.length > 0 && (
        <SimpleGrid cols={3} className="section-head">
          <NumberField
            form={form}
            name="retryCount"
            label="Retries"
            description="After these, the FlowFile takes the relationship."
          />
          <ChoiceField
            form={form}
            name="backoffMechanism"
            label="Between tries"
            choices={{ PENALIZE_FLOWFILE: 'The FlowFile waits', YIELD_PROCESSOR: 'The processor waits' }}
            description="If the processor waits, the order is kept."
          />
          <TextField
            form={form}
            name="maxBackoffPeriod"
            label="Longest wait"
            description="Each wait is twice the last, up to this."
          />
        </SimpleGrid>
      )}
    </Stack>
  );
}
