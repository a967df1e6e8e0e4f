import { NativeSelect } from '@mantine/core';
import { GitBranch } from 'lucide-react';
import { useState } from 'react';
import { api, path, type ProcessGroupEntity } from '../api';
import type { PlaceProps } from '../shell/feature';
import { showNeedsOfPlaced } from '../templates/NeedsDialog';
import { EmptyState, FormDialog, Loaded } from '../ui';
import { useFlows, useVersions } from './registry';
import { ShelfPicker, useShelf } from './ShelfPicker';
import { VersionList } from './VersionList';

export default function ImportDialog({ group, position, onClose }: PlaceProps) {
  const picker = useShelf();
  const flowsQuery = useFlows(picker.shelf);
  const [chosenFlow, setFlow] = useState<string>();
  const [chosenVersion, setVersion] = useState<string>();
  const flows = flowsQuery.data?.versionedFlows.map((one) => one.versionedFlow) ?? [];
  const flow = flows.find(({ flowId }) => flowId === chosenFlow) ?? flows[0];
  const { query, versions } = useVersions(flow ?? {});
  const version = (versions.find((one) => one.version === chosenVersion) ?? versions[0])?.version;
  async function place() {
    const { id = '' } = await api.post<ProcessGroupEntity>(path`/nifi-api/process-groups/${group.id}/process-groups`, {
      revision: { version: 0 },
      component: { position, versionControlInformation: { ...picker.shelf, flowId: flow?.flowId, version } },
    });
    showNeedsOfPlaced(flow?.flowName ?? '', id);
  }
  return (
    <FormDialog
      title="Import from a registry"
      size={760}
      action="Import"
      disabled={!version}
      isEdited={false}
      onSubmit={place}
      onClose={onClose}
    >
      <ShelfPicker {...picker} />
      {picker.shelf.bucketId && (
        <Loaded query={flowsQuery}>
          {() =>
            flow ? (
              <>
                <NativeSelect
                  label="Flow"
                  description={flow.description}
                  inputWrapperOrder={['label', 'input', 'description']}
                  data={flows.map(({ flowId = '', flowName = '' }) => ({ value: flowId, label: flowName }))}
                  value={flow.flowId}
                  onChange={(event) => setFlow(event.target.value)}
                />
                <Loaded query={query}>
                  {() => <VersionList versions={versions} selected={version} onSelect={setVersion} />}
                </Loaded>
              </>
            ) : (
              <EmptyState icon={GitBranch} title="This bucket has no flows">
                Right-click a group, and choose Start version control.
              </EmptyState>
            )
          }
        </Loaded>
      )}
    </FormDialog>
  );
}
