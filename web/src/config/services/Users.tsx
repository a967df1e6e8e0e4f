import { Table, Text } from '@mantine/core';
import { StateBadge } from '../properties/parts';
import type { User } from './lifecycle';

export function Users({ users }: { users: User[] }) {
  if (users.length === 0) {
    return (
      <Text size="sm" c="dimmed">
        Nothing uses this service. Choose it in a processor's properties.
      </Text>
    );
  }
  const body = users.map(({ component }) => [component?.name, component?.type, <StateBadge state={component?.state} />]);
  return <Table className="users-text" data={{ head: ['Used by', 'Type', 'State'], body }} />;
}
