import { Anchor, Button, Group, Table, Text } from '@mantine/core';
import { Trash2 } from 'lucide-react';
import { api, type ControllerServiceEntity, shortType, useChange, useMe } from '../../api';
import { confirm, plural } from '../../ui';
import { IconButton } from '../form/IconButton';
import { StateBadge } from '../properties/parts';
import { sentence } from '../properties/settings';
import { configureService, toggleService } from './actions';
import { servicePath, usersOf } from './lifecycle';

function Row({ service }: { service: ControllerServiceEntity }) {
  const me = useMe();
  const { id, component, revision } = service;
  const [problem] = component?.validationErrors ?? [];
  const isEnabled = component?.state === 'ENABLED';
  const users = usersOf(service).length;
  const toggle = useChange(() => toggleService(id));
  const remove = useChange(async () => {
    const message = users > 0 ? `It is used by ${plural(users, 'component')}.` : 'Its settings and its state go with it.';
    if (await confirm({ title: `Delete ${component?.name}?`, message, action: 'Delete' })) {
      await api.delete(servicePath(id), { query: { version: revision?.version } });
    }
  });
  return (
    <Table.Tr>
      <Table.Td className="users-text">
        <Anchor component="button" type="button" size="sm" fw={600} ta="left" onClick={() => configureService(id)}>
          {component?.name || shortType(component?.type)}
        </Anchor>
        {problem && (
          <Text size="xs" c="var(--warn)">
            {sentence(problem)}
          </Text>
        )}
      </Table.Td>
      <Table.Td className="users-text">{shortType(component?.type)}</Table.Td>
      <Table.Td>
        <StateBadge state={problem ? 'INVALID' : component?.state} />
      </Table.Td>
      <Table.Td c={users > 0 ? undefined : 'dimmed'}>{users > 0 ? plural(users, 'component') : 'Nothing'}</Table.Td>
      <Table.Td>
        <Group gap={4} justify="flex-end" wrap="nowrap">
          {me.can('operator') && (
            <Button
              size="xs"
              w={76}
              px={0}
              variant="default"
              disabled={!isEnabled && !!problem}
              loading={toggle.isPending}
              onClick={() => toggle.mutate()}
            >
              {isEnabled ? 'Disable' : 'Enable'}
            </Button>
          )}
          {me.can('editor') && (
            <IconButton label={`Delete ${component?.name}`} icon={Trash2} disabled={isEnabled} onClick={() => remove.mutate()} />
          )}
        </Group>
      </Table.Td>
    </Table.Tr>
  );
}

export function ServiceTable({ services }: { services: ControllerServiceEntity[] }) {
  return (
    <Table layout="fixed">
      <Table.Thead>
        <Table.Tr>
          <Table.Th>Name</Table.Th>
          <Table.Th w="26%">Type</Table.Th>
          <Table.Th w={100}>State</Table.Th>
          <Table.Th w={130}>Used by</Table.Th>
          <Table.Th w={130} aria-label="Actions" />
        </Table.Tr>
      </Table.Thead>
      <Table.Tbody>
        {services.map((service) => (
          <Row key={service.id} service={service} />
        ))}
      </Table.Tbody>
    </Table>
  );
}
