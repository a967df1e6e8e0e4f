import { Button, Group, Stack, Table, Text } from '@mantine/core';
import { Database } from 'lucide-react';
import { api, type ApiPath, type ComponentStateEntity, useChange, useGet } from '../../api';
import { confirm, EmptyState, Loaded, plural } from '../../ui';

export function State({ of, isActive }: { of: ApiPath; isActive: boolean }) {
  const state = useGet<ComponentStateEntity>(`${of}/state`, { every: isActive ? 2000 : undefined });
  const clear = useChange(async () => {
    const message = 'It forgets what it has seen, and may take the same data again.';
    if (await confirm({ title: 'Clear all of its state?', message, action: 'Clear' }))
      await api.post(`${of}/state/clear-requests`);
  });
  return (
    <Loaded query={state}>
      {({ componentState }) => {
        const maps = Object.entries({ Node: componentState?.localState, Cluster: componentState?.clusterState });
        const entries = maps.flatMap(([scope, map]) => (map?.state ?? []).map((entry) => ({ ...entry, scope })));
        const total = maps.reduce((sum, [, map]) => sum + (map?.totalEntryCount ?? 0), 0);
        if (total === 0) {
          return (
            <EmptyState icon={Database} title="No state">
              What a component remembers between FlowFiles, such as the files that it has listed, shows here.
            </EmptyState>
          );
        }
        return (
          <Stack gap="xs">
            <Group justify="space-between">
              <Text size="sm" c="dimmed">
                {plural(total, 'key')}
                {total > entries.length && `, of which these are the first ${entries.length}`}.
                {isActive && ' It cannot be cleared while in use.'}
              </Text>
              <Button variant="default" size="xs" disabled={isActive} onClick={() => clear.mutate()}>
                Clear state
              </Button>
            </Group>
            <Table
              classNames={{ td: 'verbatim' }}
              data={{ head: ['Key', 'Value', 'Scope'], body: entries.map(({ key, value, scope }) => [key, value, scope]) }}
            />
          </Stack>
        );
      }}
    </Loaded>
  );
}
