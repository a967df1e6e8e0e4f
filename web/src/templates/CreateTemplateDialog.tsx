import { Button, Checkbox, Group, Modal, Stack, Text, Textarea, TextInput } from '@mantine/core';
import {
  api,
  componentsOf,
  createSnippet,
  type FlowComponent,
  path,
  type ProcessGroupFlowEntity,
  type TemplateEntity,
  useChange,
} from '../api';
import { fieldsOf } from '../data/forms';
import type { ActionProps } from '../shell/feature';
import { notify, notifyError, plural } from '../ui';
import { downloadTemplate } from './templates';

const isNode = ({ kind }: FlowComponent) => kind !== 'connection';

/** The selected nodes, or else all, with every connection between them. */
async function contentsOf(groupId: string, selection: FlowComponent[]) {
  const { processGroupFlow } = await api.get<ProcessGroupFlowEntity>(path`/nifi-api/flow/process-groups/${groupId}`, {
    query: { uiOnly: true },
  });
  const all = componentsOf(processGroupFlow.flow);
  const nodes = (selection.length > 0 ? selection : all).filter(isNode);
  const ids = new Set<string | undefined>(nodes.map(({ id }) => id));
  const joins = ({ kind, entity }: FlowComponent) =>
    kind === 'connection' &&
    (ids.has(entity.sourceId) || ids.has(entity.sourceGroupId)) &&
    (ids.has(entity.destinationId) || ids.has(entity.destinationGroupId));
  return [...nodes, ...all.filter(joins)];
}

export default function CreateTemplateDialog({ group, selection, onClose }: ActionProps) {
  const nodes = selection.filter(isNode);
  const create = useChange(
    async ({ name, description, download }: Record<string, string>) => {
      const snippetId = await createSnippet(group.id, await contentsOf(group.id, selection));
      const { template } = await api.post<TemplateEntity>(path`/nifi-api/process-groups/${group.id}/templates`, {
        name,
        description,
        snippetId,
      });
      if (download) await downloadTemplate(template).catch(notifyError);
      notify(`Created the template ${template.name}.`);
    },
    { onSuccess: onClose },
  );
  return (
    <Modal opened onClose={onClose} title="Create a template">
      <form onSubmit={(event) => create.mutate(fieldsOf(event))}>
        <Stack gap="sm">
          <Text size="sm" c="dimmed">
            It will have {nodes.length > 0 ? `the ${plural(nodes.length, 'selected component')}` : 'all that is on this canvas'},
            with the connections among them and the services that they use. Secrets are left out.
          </Text>
          <TextInput
            name="name"
            label="Name"
            defaultValue={nodes.length > 1 ? '' : (nodes[0] ?? group).name}
            required
            data-autofocus
          />
          <Textarea name="description" label="Description" rows={2} />
          <Checkbox name="download" label="Download it too" />
          <Group justify="flex-end" mt="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" loading={create.isPending}>
              Create
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
