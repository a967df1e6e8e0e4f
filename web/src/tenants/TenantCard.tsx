import { Badge, Group, Paper, Progress, SimpleGrid, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import type { Tenant } from '../api';
import { formatBytes, formatCount } from '../ui';
import { GrantList } from './Grants';

function Meter({
  label,
  used = 0,
  quota,
  format,
}: {
  label: string;
  used?: number;
  quota?: number;
  format(amount: number): string;
}) {
  const percent = quota ? (100 * used) / quota : 0;
  return (
    <div>
      <Text size="xs" c="dimmed">
        {label}
      </Text>
      <Text size="sm" mb={4}>
        <b>{format(used)}</b>
        {quota ? ` of ${format(quota)}` : ', with no limit'}
      </Text>
      {!!quota && (
        <Progress size={4} value={percent} color={percent >= 90 ? 'yellow' : undefined} aria-label={`${label} in use`} />
      )}
    </div>
  );
}

export function TenantCard({
  tenant: { name, grants, quotas, usage, hostAccess },
  children,
}: {
  tenant: Tenant;
  children?: ReactNode;
}) {
  return (
    <Paper withBorder p="md" component="section" aria-label={`Tenant ${name}`}>
      <Group gap="xs" mb="sm" mih={30}>
        <Title order={2}>{name}</Title>
        {hostAccess && <Badge color="orange">Has access to the host</Badge>}
        {usage?.sourcesPaused && <Badge color="yellow">Sources are paused</Badge>}
        {!usage && <Badge color="red">Its flow is not running</Badge>}
        <Group gap="xs" ml="auto">
          {children}
        </Group>
      </Group>
      <SimpleGrid cols={4} spacing="xl" mb="sm">
        <Meter label="Queued data" used={usage?.queuedBytes} quota={quotas.queuedBytes} format={formatBytes} />
        <Meter label="Plugin memory" used={usage?.pluginMemory} quota={quotas.pluginMemory} format={formatBytes} />
        <Meter label="Components" used={usage?.components} quota={quotas.components} format={formatCount} />
        <div>
          <Text size="xs" c="dimmed">
            CPU
          </Text>
          <Text size="sm">
            <b>{(usage?.busySeconds ?? 0).toFixed(1)} s</b> busy, at a share of {formatCount(quotas.cpuShare ?? 0)}
          </Text>
        </div>
      </SimpleGrid>
      {grants.length > 0 ? (
        <GrantList grants={grants} />
      ) : (
        <Text size="xs" c="dimmed">
          {hostAccess
            ? 'No grants. Only plugins and environment variables need them here.'
            : 'No grants, so its flow reaches nothing outside.'}
        </Text>
      )}
    </Paper>
  );
}
