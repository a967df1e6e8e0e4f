import { Button, Group } from '@mantine/core';
import { Square } from 'lucide-react';
import { path, type ProcessorEntity, shortType, useChange, useMe } from '../../api';
import { FormDialog } from '../../ui';
import { ScopeContext, useScope } from '../expression/scope';
import { Edit, type Editing } from '../form/EditDialog';
import { Docs } from '../properties/Docs';
import { Heading, Sections, Validity } from '../properties/parts';
import { Properties } from '../properties/Properties';
import { useDefinition, usePreview } from '../properties/settings';
import { State } from '../properties/State';
import { Relationships } from './Relationships';
import { Rules } from './Rules';
import { useSample } from './Sample';
import { Scheduling, Settings } from './Settings';
import { needsRestart, processorSubject, type ProcessorValues, setState } from './subject';
import { TryIt } from './TryIt';

interface Props {
  id: string;
  tab?: 'State' | 'Help';
  onClose: () => void;
}

function ProcessorForm({ form, id, tab }: Omit<Props, 'onClose'> & { form: Editing<ProcessorEntity, ProcessorValues> }) {
  const me = useMe();
  const { entity, edits } = form;
  const component = entity.component as NonNullable<ProcessorEntity['component']>;
  const groupId = component.parentGroupId ?? '';
  const { properties, sensitiveDynamicPropertyNames, annotationData, autoTerminatedRelationships } = edits;
  const config = { properties, sensitiveDynamicPropertyNames, annotationData, autoTerminatedRelationships };
  const preview = usePreview(path`/runnel-api/processors/${id}/preview`, entity, config).component ?? component;
  const definition = useDefinition('processor', component);
  const sampling = useSample(id, component.inputRequirement, !form.readOnly);
  const scope = useScope(id, groupId, sampling.sample);
  const stop = useChange(() => setState(entity, 'STOPPED'));

  const problems = preview.validationErrors ?? [];
  const descriptors = preview.config?.descriptors ?? {};
  const isRunning = component.state === 'RUNNING';
  const restart = problems.length > 0 ? 'Stop and apply' : 'Apply and restart';
  const title = (
    <Group gap="xs" component="span">
      <Heading {...component} />
      {isRunning && me.can('operator') && (
        <Button
          size="compact-xs"
          variant="default"
          leftSection={<Square size={10} />}
          loading={stop.isPending}
          onClick={() => stop.mutate()}
        >
          Stop
        </Button>
      )}
    </Group>
  );
  return (
    <ScopeContext value={scope}>
      <FormDialog
        {...form.dialog}
        title={title}
        size={form.readOnly || component.extensionMissing ? 780 : 1180}
        tall
        action={needsRestart(entity, edits) ? restart : form.dialog.action}
        aside={
          (problems.length > 0 || preview.validationStatus === 'VALID') && (
            <Validity problems={problems}>{isRunning && !form.readOnly && 'It keeps running while you edit.'}</Validity>
          )
        }
      >
        <Sections
          first={tab === 'Help' && component.extensionMissing ? undefined : tab}
          sections={{
            Properties: <Properties {...{ form, groupId, descriptors, definition, problems }} />,
            Rules: shortType(component.type) === 'UpdateAttribute' && <Rules form={form} />,
            Relationships: <Relationships {...{ form, id, groupId }} relationships={preview.relationships} />,
            Scheduling: <Scheduling form={form} component={component} />,
            Settings: <Settings form={form} component={component} />,
            State: me.can('operator') && <State of={path`/nifi-api/processors/${id}`} isActive={isRunning} />,
            Help: !component.extensionMissing && (
              <>{definition && <Docs definition={definition} order={Object.keys(descriptors)} />}</>
            ),
          }}
          side={!form.readOnly && !component.extensionMissing && <TryIt {...{ id, config, sampling }} />}
        />
      </FormDialog>
    </ScopeContext>
  );
}

export function ProcessorDialog({ onClose, ...props }: Props) {
  return (
    <Edit subject={processorSubject(props.id)} onClose={onClose}>
      {(form) => <ProcessorForm form={form} {...props} />}
    </Edit>
  );
}
