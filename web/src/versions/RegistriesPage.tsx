import { Button, Grid, Group, Stack, Text, Title } from '@mantine/core';
import { GitBranch, Plus } from 'lucide-react';
import { useState } from 'react';
import { api, path, queryClient, useChange, useMe, type VersionedFlowDTO } from '../api';
import { type Column, DataTable } from '../data/DataTable';
import { confirm, EmptyState, Loaded, Page, showDialog } from '../ui';
import { Comparison } from './ChangeVersion';
import { type Shelf, useFlows, useVersions } from './registry';
import { BucketDialog, RegistryDialog } from './RegistryForms';
import { ShelfPicker, useShelf } from './ShelfPicker';
import { VersionList } from './VersionList';

const columns: Column<VersionedFlowDTO>[] = [{ title: 'Flow', value: (flow) => flow.flowName ?? '' }];

function FlowHistory({ flow }: { flow: VersionedFlowDTO }) {
  const { query, versions } = useVersions(flow);
  const [chosen, setChosen] = useState<string>();
  const index = Math.max(
    versions.findIndex(({ version }) => version === chosen),
    0,
  );
  const [version, before] = [versions[index]?.version, versions[index + 1]?.version];
  return (
    <Stack gap="sm">
      <div style={{ overflowWrap: 'anywhere' }}>
        <Title order={2}>{flow.flowName}</Title>
        <Text size="sm" c="dimmed">
          {flow.description}
        </Text>
      </div>
      <Loaded query={query}>{() => <VersionList versions={versions} selected={version} onSelect={setChosen} />}</Loaded>
      {before && version && <Comparison flow={flow} from={before} to={version} />}
    </Stack>
  );
}

function Flows({ shelf }: { shelf: Shelf }) {
  const [chosen, setChosen] = useState<string>();
  return (
    <Loaded query={useFlows(shelf)}>
      {({ versionedFlows }) => {
        const flows = versionedFlows.map((one) => one.versionedFlow);
        const flow = flows.find(({ flowId }) => flowId === chosen) ?? flows[0];
        if (!flow)
          return (
            <EmptyState icon={GitBranch} title="This bucket has no flows">
              Right-click a group on the canvas, and choose Start version control.
            </EmptyState>
          );
        return (
          <Grid mt="sm">
            <Grid.Col span={3}>
              <div className="pane">
                <DataTable
                  label="Flows"
                  rows={flows}
                  columns={columns}
                  keyOf={(one) => one.flowId ?? ''}
                  selected={flow.flowId}
                  onSelect={(one) => setChosen(one.flowId)}
                  follow
                />
              </div>
            </Grid.Col>
            <Grid.Col span={9}>
              <FlowHistory flow={flow} />
            </Grid.Col>
          </Grid>
        );
      }}
    </Loaded>
  );
}

export default function RegistriesPage() {
  const me = useMe();
  const picker = useShelf();
  const { shelf, registry, choose } = picker;
  const remove = useChange(async () => {
    const message = `Runnel forgets ${registry?.component?.name}. The Git repository keeps its flows.`;
    if (!(await confirm({ title: 'Remove the registry?', message, action: 'Remove' }))) return;
    await api.delete(path`/nifi-api/controller/registry-clients/${registry?.id ?? ''}`, {
      query: { version: registry?.revision?.version },
    });
    // The list comes first, so that nothing asks for the buckets of what has gone.
    await queryClient.invalidateQueries({ queryKey: ['/nifi-api/flow/registries'] });
  });
  const addBucket = () =>
    showDialog((onClose) => (
      <BucketDialog shelf={shelf} onMade={(bucketId) => choose({ ...shelf, bucketId })} onClose={onClose} />
    ));
  return (
    <Page
      title="Registries"
      description="Git repositories that keep versions of your groups. A remote one shares them between servers."
      actions={
        me.can('admin') && (
          <Button leftSection={<Plus size={14} />} onClick={() => showDialog((onClose) => <RegistryDialog onClose={onClose} />)}>
            Add registry
          </Button>
        )
      }
    >
      <Group align="flex-start" gap="xs">
        <Stack gap="xs" w={560}>
          <ShelfPicker {...picker} />
        </Stack>
        <Group gap="xs" mt={22} flex={1}>
          {me.can('editor') && registry && (
            <Button variant="default" mr="auto" onClick={addBucket}>
              New bucket
            </Button>
          )}
          {me.can('admin') && registry && (
            <>
              <Button
                variant="default"
                onClick={() => showDialog((onClose) => <RegistryDialog registry={registry} onClose={onClose} />)}
              >
                Edit registry
              </Button>
              <Button variant="default" onClick={() => remove.mutate()}>
                Remove registry
              </Button>
            </>
          )}
        </Group>
      </Group>
      {shelf.bucketId && <Flows shelf={shelf} />}
    </Page>
  );
}
