import { Box, Checkbox, Group, SimpleGrid, Text } from '@mantine/core';
import { Plus, Settings2 } from 'lucide-react';
import { api, type ParameterContextsEntity, type ProcessGroupEntity, useGet } from '../../api';
import { EditDialog, type Subject } from '../form/EditDialog';
import { ChoiceField, LinesField, NumberField, TextField } from '../form/fields';
import { IconButton } from '../form/IconButton';
import { configureContext, createContext } from '../parameters/Contexts';
import { type ComponentProps, plainSubject } from './subject';

const blanks = {
  name: '',
  comments: '',
  flowfileConcurrency: '',
  flowfileOutboundPolicy: '',
  defaultBackPressureObjectThreshold: 0,
  defaultBackPressureDataSizeThreshold: '',
  defaultFlowFileExpiration: '',
};

const noContext = 'none';

function groupSubject(
  id: string,
): Subject<ProcessGroupEntity, typeof blanks & { parameterContext: string; withChildren: boolean }> {
  const plain = plainSubject<ProcessGroupEntity, typeof blanks>({ kind: 'group', id }, blanks);
  const contextOf = (entity: ProcessGroupEntity) => entity.component?.parameterContext?.id ?? noContext;
  return {
    at: plain.at,
    read: (entity) => ({ ...plain.read(entity), parameterContext: contextOf(entity), withChildren: false }),
    save(entity, { withChildren, parameterContext = withChildren ? contextOf(entity) : undefined, ...rest }) {
      return api.put(plain.at, {
        revision: entity.revision,
        processGroupUpdateStrategy: withChildren ? 'CURRENT_GROUP_WITH_CHILDREN' : undefined,
        component: {
          ...rest,
          parameterContext: parameterContext && (parameterContext === noContext ? {} : { id: parameterContext }),
        },
      });
    },
  };
}

const concurrency = {
  UNBOUNDED: 'As they come',
  SINGLE_FLOWFILE_PER_NODE: 'One FlowFile at a time',
  SINGLE_BATCH_PER_NODE: 'One batch at a time',
};
const outbound = { STREAM_WHEN_AVAILABLE: 'As each is ready', BATCH_OUTPUT: 'Together, when all are ready' };

export function GroupDialog({ id, onClose }: Omit<ComponentProps, 'kind'>) {
  const contexts = useGet<ParameterContextsEntity>('/nifi-api/flow/parameter-contexts').data?.parameterContexts ?? [];
  const choices = {
    [noContext]: 'None',
    ...Object.fromEntries(contexts.map((context) => [context.id, context.component?.name])),
  };
  return (
    <EditDialog title="Group" size={680} subject={groupSubject(id)} onClose={onClose}>
      {(form) => (
        <>
          <TextField form={form} name="name" label="Name" autoFocus />
          <div>
            <Group gap={4} align="flex-end" wrap="nowrap">
              <Box flex={1}>
                <ChoiceField form={form} name="parameterContext" label="Parameter context" choices={choices} />
              </Box>
              <Group gap={4} h={36}>
                {form.values.parameterContext !== noContext && (
                  <IconButton
                    label="Open the context"
                    icon={Settings2}
                    onClick={() => configureContext(form.values.parameterContext)}
                  />
                )}
                {!form.readOnly && (
                  <IconButton
                    label="New context"
                    icon={Plus}
                    onClick={() => createContext((parameterContext) => form.set({ parameterContext }))}
                  />
                )}
              </Group>
            </Group>
            {!form.readOnly && (
              <Checkbox
                mt={8}
                size="xs"
                label="Give it to the groups inside too"
                checked={form.values.withChildren}
                onChange={(event) => form.set({ withChildren: event.target.checked })}
              />
            )}
          </div>
          <SimpleGrid cols={2}>
            <ChoiceField form={form} name="flowfileConcurrency" label="FlowFiles enter" choices={concurrency} />
            <ChoiceField form={form} name="flowfileOutboundPolicy" label="FlowFiles leave" choices={outbound} />
          </SimpleGrid>
          <LinesField form={form} name="comments" label="Comments" />
          <Text fw={600} mb={-8}>
            New connections start with
          </Text>
          <SimpleGrid cols={3}>
            <NumberField form={form} name="defaultBackPressureObjectThreshold" label="Back pressure at count" />
            <TextField form={form} name="defaultBackPressureDataSizeThreshold" label="Back pressure at size" />
            <TextField form={form} name="defaultFlowFileExpiration" label="Expiration" />
          </SimpleGrid>
        </>
      )}
    </EditDialog>
  );
}
