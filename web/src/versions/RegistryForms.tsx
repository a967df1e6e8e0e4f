import { Group, PasswordInput, TextInput } from '@mantine/core';
import { api, type FlowRegistryClientEntity, path } from '../api';
import { FormDialog } from '../ui';
import type { Shelf } from './registry';

export function RegistryDialog({ registry, onClose }: { registry?: FlowRegistryClientEntity; onClose(): void }) {
  const was = registry?.component?.properties ?? {};
  function save({ name, Password, ...given }: Record<string, string>) {
    const properties = Object.fromEntries(Object.entries(given).map(([key, value]) => [key, value.trim() || null]));
    // The password is never shown, so an empty field keeps it.
    const component = { id: registry?.id, name, properties: { ...properties, ...(Password && { Password }) } };
    return registry?.id
      ? api.put(path`/nifi-api/controller/registry-clients/${registry.id}`, { revision: registry.revision, component })
      : api.post('/nifi-api/controller/registry-clients', { revision: { version: 0 }, component });
  }
  const field = (name: string) => ({ name, label: name, defaultValue: was[name] ?? '' });
  return (
    <FormDialog
      title={registry ? 'Edit the registry' : 'Add a registry'}
      size={620}
      action="Save"
      onSubmit={save}
      onClose={onClose}
    >
      <TextInput name="name" label="Name" defaultValue={registry?.component?.name} required data-autofocus />
      <TextInput
        {...field('Repository URL')}
        description="An http or https Git remote. Without one, it is the repository in the data directory."
      />
      <Group grow gap="sm">
        <TextInput {...field('Repository Path')} placeholder="The top folder" />
        <TextInput {...field('Default Branch')} placeholder="main" />
      </Group>
      <Group grow gap="sm">
        <TextInput {...field('Username')} autoComplete="off" />
        <PasswordInput
          name="Password"
          label="Password or access token"
          placeholder={was.Password ? 'Unchanged' : undefined}
          autoComplete="new-password"
        />
      </Group>
    </FormDialog>
  );
}

export function BucketDialog({ shelf, onMade, onClose }: { shelf: Shelf; onMade(name?: string): void; onClose(): void }) {
  async function save({ name }: Record<string, string>) {
    await api.post(path`/runnel-api/registries/${shelf.registryId ?? ''}/buckets`, { name }, { query: { branch: shelf.branch } });
    onMade(name);
  }
  return (
    <FormDialog title="New bucket" size={620} action="Save" onSubmit={save} onClose={onClose}>
      <TextInput name="name" label="Name" description="A bucket is a folder of flows." required data-autofocus />
    </FormDialog>
  );
}
