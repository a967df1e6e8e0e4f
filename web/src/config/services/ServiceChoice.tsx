import { Button, Group, Select } from '@mantine/core';
import { Plus, Settings2 } from 'lucide-react';
import { type ControllerServicesEntity, path, useChange, useGet } from '../../api';
import { showDialog } from '../../ui';
import { IconButton } from '../form/IconButton';
import type { InputProps } from '../properties/Property';
import { configureService } from './actions';
import { enable } from './lifecycle';
import { NewService } from './NewService';

/** Chooses, makes, configures and enables a property's service without leaving the form. */
export function ServiceChoice({ descriptor, value, readOnly, onChange, groupId }: InputProps & { groupId: string }) {
  const visible = useGet<ControllerServicesEntity>(path`/nifi-api/flow/process-groups/${groupId}/controller-services`, {
    query: { uiOnly: true },
  });
  const services = visible.data?.controllerServices ?? [];
  // A flow from a file may refer to a service by name.
  const chosen = services.find((s) => s.id === value) ?? services.find((s) => s.component?.name === value);
  const enabling = useChange(enable);

  const data = (descriptor.allowableValues ?? []).map(({ allowableValue }) => ({
    value: allowableValue.value,
    label: allowableValue.displayName,
  }));
  const shown = chosen?.id ?? value;
  if (shown !== null && !data.some((option) => option.value === shown))
    data.push({ value: shown, label: chosen?.component?.name ?? shown });

  const create = () =>
    showDialog((onClose) => (
      <NewService
        {...{ groupId, onClose }}
        serviceType={descriptor.identifiesControllerService}
        onCreated={({ id = '' }) => onChange(id)}
      />
    ));
  return (
    <Group gap={4} wrap="nowrap">
      <Select
        flex={1}
        aria-label={descriptor.name}
        placeholder="No service"
        nothingFoundMessage="The group has no such service yet. Make one with +."
        allowDeselect={false}
        {...{ data, readOnly, onChange }}
        value={shown}
      />
      {!readOnly && chosen?.component?.state === 'DISABLED' && chosen.component.validationStatus === 'VALID' && (
        <Button
          variant="light"
          aria-label={`Enable ${chosen.component.name}`}
          loading={enabling.isPending}
          onClick={() => enabling.mutate(chosen)}
        >
          Enable
        </Button>
      )}
      {chosen && (
        <IconButton label={`Configure ${chosen.component?.name}`} icon={Settings2} onClick={() => configureService(chosen.id)} />
      )}
      {!readOnly && <IconButton label={`New service for ${descriptor.name}`} icon={Plus} onClick={create} />}
    </Group>
  );
}
