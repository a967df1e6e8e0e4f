import { Button, Group, Radio, Stack, Text, TextInput } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { useId, useState } from 'react';
import {
  api,
  componentsOf,
  type FlowEntity,
  type FlowNeeds,
  path,
  type ProcessGroupEntity,
  type ControllerServicesEntity,
  useChange,
} from '../api';
import { fieldsOf } from '../data/forms';
import type { PlaceProps } from '../shell/feature';
import { Loaded } from '../ui';
import { describeCounts, Needs } from './Needs';
import { showNeedsOfPlaced } from './NeedsDialog';

interface Props extends PlaceProps {
  /** What to call the flow if its file does not say. */
  name: string;
  /** A template's components go straight on the canvas, as they do in NiFi. */
  isTemplate: boolean;
  read(): Promise<Blob>;
}

const largestFile = 128 << 20;

async function serviceIds(groupId: string) {
  const { controllerServices } = await api.get<ControllerServicesEntity>(
    path`/nifi-api/flow/process-groups/${groupId}/controller-services`,
  );
  return controllerServices.map(({ id = '' }) => id);
}

/** Shows what a flow file needs, and then adds it to the canvas. Give it a key for each file. */
export function Placement({ group, position, name, isTemplate, read, onClose }: Props) {
  const query = useQuery({
    queryKey: ['needs of a file', useId()],
    async queryFn() {
      const file = await read();
      // A browser reports a refusal in mid-upload as a lost connection.
      if (file.size > largestFile) throw new Error('A flow file may have 128 MB at most.');
      return { file, report: await api.post<FlowNeeds>(path`/runnel-api/process-groups/${group.id}/needs`, file) };
    },
    staleTime: 'static',
    gcTime: 0,
  });
  const [where, setWhere] = useState(isTemplate ? 'here' : 'group');
  const needsGroup = query.data?.report.needsGroup;
  const asGroup = needsGroup || where === 'group';
  const flowName = query.data?.report.name || name;

  const place = useChange(
    async ({ file, groupName = flowName }: { file: Blob; groupName?: string }): Promise<Parameters<typeof showNeedsOfPlaced>> => {
      if (asGroup) {
        const parts = { file, groupName, positionX: String(position.x), positionY: String(position.y) };
        const { id = '' } = await api.upload<ProcessGroupEntity>(
          path`/nifi-api/process-groups/${group.id}/process-groups/upload`,
          parts,
        );
        return [groupName, id];
      }
      // The reply has what is drawn, and so no services.
      const before = new Set(await serviceIds(group.id));
      const { flow } = await api.post<FlowEntity>(path`/runnel-api/process-groups/${group.id}/components`, file, {
        query: { ...position },
      });
      const services = (await serviceIds(group.id)).filter((id) => !before.has(id));
      return [flowName, group.id, new Set([...componentsOf(flow).map(({ id }) => id), ...services])];
    },
    {
      onSuccess(placed) {
        onClose();
        showNeedsOfPlaced(...placed);
      },
    },
  );

  return (
    <Loaded query={query}>
      {({ file, report }) => (
        <form onSubmit={(event) => place.mutate({ ...fieldsOf(event), file })}>
          <Stack gap="sm">
            <div>
              <Text fw={600} truncate>
                {flowName}
              </Text>
              <Text size="sm" c="dimmed">
                {describeCounts(report)}
              </Text>
            </div>
            <Needs needs={report.needs} />
            <Radio.Group
              label="Add it"
              description={needsGroup && 'It has variables, parameters or a FlowFile policy, which need a group of their own.'}
              value={asGroup ? 'group' : 'here'}
              onChange={setWhere}
            >
              <Group mt={4} mih={36}>
                <Radio value="here" label="Straight on this canvas" disabled={needsGroup} />
                <Radio value="group" label="As a new group" />
                {asGroup && <TextInput name="groupName" aria-label="Group name" defaultValue={flowName} required flex={1} />}
              </Group>
            </Radio.Group>
            <Group justify="flex-end">
              <Button variant="default" onClick={onClose}>
                Cancel
              </Button>
              <Button type="submit" loading={place.isPending}>
                Add to canvas
              </Button>
            </Group>
          </Stack>
        </form>
      )}
    </Loaded>
  );
}
