import { Radio, Stack, Text, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api, type ControllerServiceEntity, type ControllerServiceTypesEntity, path, shortType, useGet } from '../../api';
import { FormDialog, Loaded } from '../../ui';

interface Props {
  groupId: string;
  /** The API that it must provide. */
  serviceType?: string;
  onCreated(service: ControllerServiceEntity): void;
  onClose: () => void;
  children?: ReactNode;
}

export function NewService({ groupId, serviceType, onCreated, onClose, children }: Props) {
  const all = useGet<ControllerServiceTypesEntity>('/nifi-api/flow/controller-service-types', { query: { serviceType } });
  const [filter, setFilter] = useState('');
  const [picked, pick] = useState('');
  const [name, setName] = useState('');
  const types = (all.data?.controllerServiceTypes ?? []).filter((t) =>
    [shortType(t.type), ...t.tags].join(' ').toLowerCase().includes(filter.trim().toLowerCase()),
  );
  const type = (types.find((t) => t.type === picked) ?? types[0])?.type;
  async function onSubmit() {
    const component = { type, name: name.trim() || undefined };
    onCreated(
      await api.post(path`/nifi-api/process-groups/${groupId}/controller-services`, { revision: { version: 0 }, component }),
    );
  }
  return (
    <FormDialog title="New controller service" size={600} action="Create" disabled={!type} {...{ onSubmit, onClose }}>
      <TextInput
        aria-label="Find a type"
        placeholder="Find a type"
        data-autofocus
        leftSection={<Search size={14} />}
        value={filter}
        onChange={(event) => setFilter(event.target.value)}
      />
      <Radio.Group aria-label="Type" value={type ?? null} onChange={pick}>
        <Stack gap="sm" h={300} p={4} style={{ overflow: 'auto' }}>
          <Loaded query={all}>
            {() =>
              types.length > 0 ? (
                types.map((t) => <Radio key={t.type} value={t.type} label={shortType(t.type)} description={t.description} />)
              ) : (
                <Text size="sm" c="dimmed">
                  No type of service fits.
                </Text>
              )
            }
          </Loaded>
        </Stack>
      </Radio.Group>
      <TextInput label="Name" placeholder={shortType(type)} value={name} onChange={(event) => setName(event.target.value)} />
      {children}
    </FormDialog>
  );
}
