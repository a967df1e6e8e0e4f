import { Anchor, Button, Group, Table, Text, TextInput } from '@mantine/core';
import { Braces, Plus, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { Link } from 'wouter';
import { api, type ParameterContextEntity, type ParameterContextsEntity, path, useChange, useGet, useMe } from '../../api';
import { canvasRoute, confirm, EmptyState, formatCount, FormDialog, Loaded, Page, showDialog } from '../../ui';
import { IconButton } from '../form/IconButton';
import { ContextDialog } from './ContextDialog';

export const configureContext = (id = '') => showDialog((onClose) => <ContextDialog id={id} onClose={onClose} />);

function NewContext({ onCreated, onClose }: { onCreated(id: string): void; onClose: () => void }) {
  const [name, setName] = useState('');
  async function onSubmit() {
    const { id = '' } = await api.post<ParameterContextEntity>('/nifi-api/parameter-contexts', {
      revision: { version: 0 },
      component: { name: name.trim() },
    });
    onCreated(id);
    configureContext(id);
  }
  return (
    <FormDialog title="New parameter context" action="Create" disabled={!name.trim()} {...{ onSubmit, onClose }}>
      <TextInput label="Name" data-autofocus value={name} onChange={(event) => setName(event.target.value)} />
    </FormDialog>
  );
}

export const createContext = (onCreated: (id: string) => void = () => {}) =>
  showDialog((onClose) => <NewContext {...{ onCreated, onClose }} />);

export function ContextsPage() {
  const mayEdit = useMe().can('editor');
  const contexts = useGet<ParameterContextsEntity>('/nifi-api/flow/parameter-contexts');
  const remove = useChange(async ({ id = '', component, revision }: ParameterContextEntity) => {
    if (
      await confirm({
        title: `Delete ${component?.name}?`,
        message: 'Its parameters and their values go with it.',
        action: 'Delete',
      })
    ) {
      await api.delete(path`/nifi-api/parameter-contexts/${id}`, { query: { version: revision?.version } });
    }
  });
  const row = (context: ParameterContextEntity) => {
    const {
      name,
      description,
      parameters = [],
      inheritedParameterContexts = [],
      boundProcessGroups = [],
    } = context.component ?? {};
    return [
      <>
        <Anchor component="button" size="sm" fw={600} ta="left" onClick={() => configureContext(context.id)}>
          {name}
        </Anchor>
        <Text size="xs" c="dimmed">
          {description}
        </Text>
      </>,
      formatCount(parameters.length),
      inheritedParameterContexts.map(({ component }) => component?.name).join(', '),
      <Group gap="2px 12px">
        {boundProcessGroups.map(({ id, component }) => (
          <Anchor key={id} component={Link} href={canvasRoute(id)} size="sm">
            {component?.name}
          </Anchor>
        ))}
      </Group>,
      <Group justify="flex-end">
        {mayEdit && <IconButton label={`Delete ${name}`} icon={Trash2} onClick={() => remove.mutate(context)} />}
      </Group>,
    ];
  };
  const create = mayEdit && (
    <Button leftSection={<Plus size={14} />} onClick={() => createContext()}>
      New context
    </Button>
  );
  return (
    <Page
      title="Parameter contexts"
      description="A group takes one context, which you choose when you configure the group."
      actions={create}
    >
      <Loaded query={contexts}>
        {({ parameterContexts: all }) =>
          all.length > 0 ? (
            <Table
              className="users-text"
              data={{ head: ['Name', 'Parameters', 'Inherits from', 'Used in', ''], body: all.map(row) }}
            />
          ) : (
            <EmptyState icon={Braces} title="No parameter contexts">
              Parameters keep addresses, paths and passwords out of a flow, so that it runs unchanged in test and in production.
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}
