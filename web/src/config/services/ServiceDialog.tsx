import { Stack } from '@mantine/core';
import { api, type ControllerServiceDTO, type ControllerServiceEntity, path, useMe } from '../../api';
import { FormDialog, notify, notifyError, plural } from '../../ui';
import { ScopeContext, useScope } from '../expression/scope';
import { Edit, type Editing } from '../form/EditDialog';
import { ChoiceField, LinesField, TextField } from '../form/fields';
import { Docs } from '../properties/Docs';
import { Heading, Sections, Validity } from '../properties/parts';
import { Properties } from '../properties/Properties';
import { bulletinLevels, type SettingsValues, useDefinition, usePreview } from '../properties/settings';
import { State } from '../properties/State';
import { disable, enable, isActive, servicePath, usersOf } from './lifecycle';
import { Users } from './Users';

const read = ({ component }: ControllerServiceEntity): SettingsValues => ({
  name: component?.name ?? '',
  comments: component?.comments ?? '',
  bulletinLevel: component?.bulletinLevel ?? '',
  properties: component?.properties ?? {},
  sensitiveDynamicPropertyNames: component?.sensitiveDynamicPropertyNames ?? [],
});

const needsRestart = (entity: ControllerServiceEntity, edits: Partial<SettingsValues>) =>
  entity.component?.state === 'ENABLED' && Object.keys(edits).some((key) => key !== 'name' && key !== 'comments');

async function save(entity: ControllerServiceEntity, component: Partial<SettingsValues>) {
  const at = servicePath(entity.id);
  const put = ({ revision }: ControllerServiceEntity) => api.put<ControllerServiceEntity>(at, { revision, component });
  if (!needsRestart(entity, component)) return put(entity);
  const stopped = await disable(entity);
  let latest = await api.get<ControllerServiceEntity>(at);
  try {
    latest = await put(latest);
  } finally {
    if (latest.component?.validationStatus === 'VALID') await enable(latest, stopped).catch(notifyError);
    else notify(`${latest.component?.name} is not valid, so it stays disabled, and what uses it stays stopped.`);
  }
}

function ServiceForm({ form, id }: { form: Editing<ControllerServiceEntity, SettingsValues>; id: string }) {
  const me = useMe();
  const { entity, edits } = form;
  const component = entity.component as ControllerServiceDTO;
  const groupId = component.parentGroupId ?? '';
  const { properties, sensitiveDynamicPropertyNames } = edits;
  const previewAt = path`/runnel-api/controller-services/${id}/preview`;
  const preview = usePreview(previewAt, entity, { properties, sensitiveDynamicPropertyNames }).component ?? component;
  const definition = useDefinition('controller-service', component);
  const { descriptors = {}, validationErrors: problems = [] } = preview;
  const users = usersOf(entity);
  const active = users.filter(isActive).length;
  const restart = problems.length > 0 ? 'Disable and apply' : 'Apply and restart';
  return (
    <ScopeContext value={useScope(id, groupId)}>
      <FormDialog
        {...form.dialog}
        title={<Heading {...component} />}
        size={780}
        tall
        action={needsRestart(entity, edits) ? restart : form.dialog.action}
        aside={
          <Validity problems={problems}>
            {active > 0 && !form.readOnly && `A change restarts ${plural(active, 'component')} too.`}
          </Validity>
        }
      >
        <Sections
          sections={{
            Properties: <Properties {...{ form, groupId, descriptors, definition, problems }} />,
            Settings: (
              <Stack>
                <TextField form={form} name="name" label="Name" />
                <ChoiceField form={form} name="bulletinLevel" label="Bulletin level" choices={bulletinLevels} />
                <LinesField form={form} name="comments" label="Comments" />
              </Stack>
            ),
            Users: <Users users={users} />,
            State: me.can('operator') && <State of={servicePath(id)} isActive={component.state === 'ENABLED'} />,
            Help: definition && <Docs definition={definition} order={Object.keys(descriptors)} />,
          }}
        />
      </FormDialog>
    </ScopeContext>
  );
}

export function ServiceDialog({ id, onClose }: { id: string; onClose: () => void }) {
  return (
    <Edit subject={{ at: servicePath(id), read, save }} onClose={onClose}>
      {(form) => <ServiceForm form={form} id={id} />}
    </Edit>
  );
}
