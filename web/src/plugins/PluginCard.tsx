import { Anchor, Badge, Button, Group, Paper, Table, Text, Title } from '@mantine/core';
import { Download, Trash2 } from 'lucide-react';
import { api, type Plugin, useChange, useMe } from '../api';
import { IconButton } from '../config/form/IconButton';
import { GrantList } from '../tenants/Grants';
import { formatDay } from '../tenants/Tokens';
import { confirm, formatBytes, formatCount, notify, plural, showDialog } from '../ui';
import { Review } from './Review';
import { adopt, countElsewhere, versionPath } from './versions';

function Version({ plugin, versions }: { plugin: Plugin; versions: Plugin[] }) {
  const mayEdit = useMe().can('editor');
  const { name, version, usage, usedBy, grants, needs, error } = plugin;
  const elsewhere = countElsewhere(plugin, versions);
  const isRollback = versions.slice(versions.indexOf(plugin) + 1).some((newer) => newer.usedBy.length > 0);
  const move = useChange(() => adopt(plugin), {
    onSuccess: () => notify(`${plural(elsewhere, 'processor')} moved to ${name} ${version}.`),
  });
  const download = useChange(() => api.download(`${versionPath(plugin)}/module`, `${name}-${version}.wasm`));
  const remove = useChange(async () => {
    if (
      await confirm({
        title: `Delete ${name} ${version}?`,
        message: 'To go back to it, you would upload its module again.',
        action: 'Delete',
      })
    ) {
      await api.delete(versionPath(plugin));
    }
  });
  const review = () => showDialog((onClose) => <Review {...{ plugin, onClose }} />);
  return (
    <Table.Tr>
      <Table.Td className="users-text">
        <Group gap="xs">
          <Anchor component="button" size="sm" fw={600} ta="left" onClick={review}>
            {version}
          </Anchor>
          {versions.length > 1 && plugin === versions.at(-1) && <Badge color="gray">Latest</Badge>}
        </Group>
        <Text size="xs" c={error ? 'var(--bad)' : 'dimmed'}>
          {error ?? (plugin.uploaded && formatDay(plugin.uploaded))}
        </Text>
      </Table.Td>
      <Table.Td c={usedBy.length > 0 ? undefined : 'dimmed'}>
        {usedBy.length > 0 ? plural(usedBy.length, 'processor') : 'Nothing'}
      </Table.Td>
      <Table.Td>
        {grants.length > 0 ? (
          <GrantList grants={grants} />
        ) : needs.length > 0 ? (
          <Button size="compact-xs" variant="light" color="yellow" onClick={review}>
            Asks for grants
          </Button>
        ) : (
          <Text size="sm" c="dimmed">
            Needs none
          </Text>
        )}
      </Table.Td>
      <Table.Td ta="right">{usage.cpuSeconds.toFixed(2)} s</Table.Td>
      <Table.Td ta="right" title={plural(usage.instances, 'instance')}>
        {formatBytes(usage.memory)}
      </Table.Td>
      <Table.Td ta="right" c={usage.traps > 0 ? 'var(--bad)' : undefined}>
        {formatCount(usage.traps)}
      </Table.Td>
      <Table.Td>
        {mayEdit && (
          <Group gap={4} justify="flex-end" wrap="nowrap">
            {elsewhere > 0 && !error && (
              <Button size="xs" variant="default" loading={move.isPending} onClick={() => move.mutate()}>
                {isRollback ? 'Roll back' : 'Upgrade'}
              </Button>
            )}
            <IconButton label={`Download ${name} ${version}`} icon={Download} onClick={() => download.mutate()} />
            <IconButton
              label={`Delete ${name} ${version}`}
              icon={Trash2}
              disabled={usedBy.length > 0}
              onClick={() => remove.mutate()}
            />
          </Group>
        )}
      </Table.Td>
    </Table.Tr>
  );
}

/** The versions are oldest first. */
export function PluginCard({ name, versions }: { name: string; versions: Plugin[] }) {
  return (
    <Paper withBorder p="sm" component="section" aria-label={`Plugin ${name}`}>
      <Group gap="sm" px="xs" align="baseline" className="users-text">
        <Title order={2}>{name}</Title>
        <Text size="sm" c="dimmed">
          {versions.at(-1)?.processors.join(', ')}
        </Text>
      </Group>
      <Table layout="fixed" tabularNums>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>Version</Table.Th>
            <Table.Th w={130}>Used by</Table.Th>
            <Table.Th>Grants</Table.Th>
            {['CPU', 'Memory', 'Traps'].map((label) => (
              <Table.Th key={label} w={100} ta="right">
                {label}
              </Table.Th>
            ))}
            <Table.Th w={200} aria-label="Actions" />
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {versions.toReversed().map((plugin) => (
            <Version key={plugin.version} {...{ plugin, versions }} />
          ))}
        </Table.Tbody>
      </Table>
    </Paper>
  );
}
