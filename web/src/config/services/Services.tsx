import { Anchor, Button, Group, Paper, Select, Stack, Text } from '@mantine/core';
import { Cable, Plus } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { api, type ControllerServicesEntity, path, useChange, useGet, useMe } from '../../api';
import { canvasRoute, Dialog, EmptyState, Loaded, Page, showDialog } from '../../ui';
import { useGroupPaths } from '../groupPaths';
import { configureService } from './actions';
import { NewService } from './NewService';
import { ServiceTable } from './ServiceTable';

function NewServiceAnywhere({ groupId, onClose }: { groupId?: string; onClose: () => void }) {
  const paths = useGroupPaths();
  const [chosen, choose] = useState(groupId ?? null);
  const data = [...paths].map(([value, label]) => ({ value, label }));
  const target = chosen ?? data[0]?.value ?? 'root';
  return (
    <NewService groupId={target} onClose={onClose} onCreated={({ id }) => configureService(id)}>
      <Select
        label="Group"
        description="The groups inside it can use the service too."
        searchable
        allowDeselect={false}
        data={data}
        value={target}
        onChange={choose}
      />
    </NewService>
  );
}

function NewButton({ groupId }: { groupId?: string }) {
  return (
    useMe().can('editor') && (
      <Button
        leftSection={<Plus size={14} />}
        onClick={() => showDialog((onClose) => <NewServiceAnywhere {...{ groupId, onClose }} />)}
      >
        New service
      </Button>
    )
  );
}

/** Lists, by group, the services that a group can use or, given none, all. */
function ServicesByGroup({ groupId }: { groupId?: string }) {
  const me = useMe();
  const paths = useGroupPaths();
  const listed = useGet<ControllerServicesEntity>(path`/nifi-api/flow/process-groups/${groupId ?? 'root'}/controller-services`, {
    query: { uiOnly: true, includeDescendantGroups: !groupId },
    every: 5000,
  });
  const enableAll = useChange((id: string) =>
    api.put(path`/nifi-api/flow/process-groups/${id}/controller-services`, { state: 'ENABLED' }),
  );
  return (
    <Loaded query={listed}>
      {({ controllerServices: all }) => (
        <Stack>
          {all.length === 0 && (
            <EmptyState icon={Cable} title="No controller services">
              A service holds what several processors share, such as a record reader, a cache or TLS settings.
            </EmptyState>
          )}
          {[...Map.groupBy(all, (service) => service.parentGroupId ?? '')].map(([id, services]) => (
            <Paper key={id} withBorder p="sm" component="section" aria-label={paths.get(id)}>
              <Group justify="space-between" px="xs" wrap="nowrap">
                <Text fw={600} className="users-text">
                  <Anchor component={Link} href={canvasRoute(id)} inherit c="inherit">
                    {paths.get(id)}
                  </Anchor>
                </Text>
                {me.can('operator') && services.some(({ component }) => component?.state === 'DISABLED') && (
                  <Button size="compact-xs" variant="subtle" flex="none" onClick={() => enableAll.mutate(id)}>
                    Enable all in and below this group
                  </Button>
                )}
              </Group>
              <ServiceTable services={services} />
            </Paper>
          ))}
        </Stack>
      )}
    </Loaded>
  );
}

export function ServicesPage() {
  return (
    <Page
      title="Controller services"
      description="A processor can use those of its own group, and of the groups around that."
      actions={<NewButton />}
    >
      <ServicesByGroup />
    </Page>
  );
}

export function ServicesDialog({ id, name, onClose }: { id: string; name: string; onClose: () => void }) {
  return (
    <Dialog title={`Controller services for ${name}`} size={960} onClose={onClose}>
      <div className="dialog-content">
        <ServicesByGroup groupId={id} />
      </div>
      <div className="dialog-footer">
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Done
          </Button>
          <NewButton groupId={id} />
        </Group>
      </div>
    </Dialog>
  );
}
