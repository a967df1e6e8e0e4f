import { Button, Group } from '@mantine/core';
import { api, type ControllerServicesEntity, type FlowNeeds, type Need, path, useChange, useGet, useMe } from '../api';
import { Dialog, Loaded, notify, notifyError, plural, showDialog } from '../ui';
import { Needs } from './Needs';

const needsPath = (groupId: string) => path`/runnel-api/process-groups/${groupId}/needs`;
const among = (needs: Need[], ids?: Set<string>) => needs.filter(({ topId }) => ids?.has(topId) ?? true);

async function enableServices(groupId: string, ids: Set<string>) {
  const at = path`/nifi-api/flow/process-groups/${groupId}/controller-services`;
  const { controllerServices } = await api.get<ControllerServicesEntity>(at, { query: { includeDescendantGroups: true } });
  const named = controllerServices.filter(({ id = '' }) => ids.has(id)).map(({ id, revision }) => [id, revision]);
  // With none named, the request would enable all of the group's.
  if (named.length > 0) await api.put(at, { state: 'ENABLED', components: Object.fromEntries(named) });
}

interface Props {
  target: { id: string; name: string };
  /** The components of the group that it is about, if not all. */
  ids?: Set<string>;
  onClose(): void;
}

export function NeedsDialog({ target, ids, onClose }: Props) {
  const me = useMe();
  const query = useGet<FlowNeeds>(needsPath(target.id));
  const needs = among(query.data?.needs ?? [], ids);
  const services = new Set(needs.filter(({ kind }) => kind === 'disabled-service').map(({ componentId }) => componentId));
  const enable = useChange(() => enableServices(target.id, services));
  return (
    <Dialog onClose={onClose} size={820} title={`What ${target.name} needs`}>
      <div className="dialog-content">
        <Loaded query={query}>{() => <Needs needs={needs} placed />}</Loaded>
      </div>
      <div className="dialog-footer">
        <Group justify="flex-end" gap="xs">
          {services.size > 0 && me.can('operator') && (
            <Button variant="default" loading={enable.isPending} onClick={() => enable.mutate()}>
              Enable {plural(services.size, 'service')}
            </Button>
          )}
          <Button onClick={onClose}>Done</Button>
        </Group>
      </div>
    </Dialog>
  );
}

/** Follows an import with what it still needs, if anything. */
export function showNeedsOfPlaced(name: string, groupId: string, ids?: Set<string>) {
  api.get<FlowNeeds>(needsPath(groupId)).then(({ needs }) => {
    if (among(needs, ids).every(({ kind }) => kind === 'optional-secret')) notify(`Added ${name}. It is ready to start.`);
    else showDialog((onClose) => <NeedsDialog target={{ id: groupId, name }} ids={ids} onClose={onClose} />);
  }, notifyError);
}
