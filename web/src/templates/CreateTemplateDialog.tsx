import { Checkbox, Text, Textarea, TextInput } from '@mantine/core';
import {
  api,
  componentsOf,
  createSnippet,
  type FlowComponent,
  path,
  type ProcessGroupFlowEntity,
  type TemplateEntity,
} from '../api';
import type { ActionProps } from '../shell/feature';
import { FormDialog, notify, notifyError, plural } from '../ui';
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
  async function create({ name, description, download }: Record<string, string>) {
    const snippetId = await createSnippet(group.id, await contentsOf(group.id, selection));
    const { template } = await api.post<TemplateEntity>(path`/nifi-api/process-groups/${group.id}/templates`, {
      name,
      description,
      snippetId,
    });
    if (download) await downloadTemplate(template).catch(notifyError);
    notify(`Created the template ${template.name}.`);
  }
  return (
    <FormDialog title="Create a template" action="Create" onSubmit={create} onClose={onClose}>
      <Text size="sm" c="dimmed">
        It will have {nodes.length > 0 ? `the ${plural(nodes.length, 'selected component')}` : 'all that is on this canvas'}, with
        the connections among them and the services that they use. Secrets are left out.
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
    </FormDialog>
  );
}
