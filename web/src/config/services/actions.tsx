import { Checkbox, Text } from '@mantine/core';
import { lazy, useState } from 'react';
import { api, type ControllerServiceEntity } from '../../api';
import { FormDialog, showDialog } from '../../ui';
import { disable, enable, isActive, isProcessor, servicePath, usersOf } from './lifecycle';
import { Users } from './Users';

// A service's form can open another service's, so they would import each other.
const ServiceDialog = lazy(async () => ({ default: (await import('./ServiceDialog')).ServiceDialog }));

export const configureService = (id = '') => showDialog((onClose) => <ServiceDialog id={id} onClose={onClose} />);

interface Props {
  service: ControllerServiceEntity;
  onClose: () => void;
}

const idleUsersOf = (service: ControllerServiceEntity) =>
  usersOf(service).filter((user) => user.component?.state === (isProcessor(user) ? 'STOPPED' : 'DISABLED'));

function EnableDialog({ service, onClose }: Props) {
  const [withUsers, setWithUsers] = useState(false);
  const users = idleUsersOf(service);
  const onSubmit = () => enable(service, withUsers ? users.map((user) => user.id) : []);
  return (
    <FormDialog title={`Enable ${service.component?.name}`} action="Enable" {...{ onSubmit, onClose }}>
      <Users users={users} />
      <Checkbox
        label="Also start or enable these"
        data-autofocus
        checked={withUsers}
        onChange={(event) => setWithUsers(event.target.checked)}
      />
    </FormDialog>
  );
}

function DisableDialog({ service, onClose }: Props) {
  const onSubmit = async () => disable(await api.get(servicePath(service.id)));
  return (
    <FormDialog title={`Disable ${service.component?.name}`} action="Stop them and disable" {...{ onSubmit, onClose }}>
      <Text size="sm">These cannot run without it. What is queued for them stays.</Text>
      <Users users={usersOf(service).filter(isActive)} />
    </FormDialog>
  );
}

/** Enables or disables a service, and asks first if that concerns other components. */
export async function toggleService(id?: string) {
  const service = await api.get<ControllerServiceEntity>(servicePath(id));
  if (service.component?.state === 'ENABLED') {
    if (usersOf(service).some(isActive)) showDialog((onClose) => <DisableDialog {...{ service, onClose }} />);
    else await disable(service);
  } else if (idleUsersOf(service).length > 0) showDialog((onClose) => <EnableDialog {...{ service, onClose }} />);
  else await enable(service);
}
