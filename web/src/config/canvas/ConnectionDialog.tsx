import { Checkbox, Group, MultiSelect, SimpleGrid, Text } from '@mantine/core';
import { ArrowRight } from 'lucide-react';
import { type ConnectionEntity, type PrioritizerTypesEntity, shortType, useGet } from '../../api';
import { FormDialog } from '../../ui';
import { Edit } from '../form/EditDialog';
import { own } from '../form/edits';
import { ChoiceField, inputWrapperOrder, NumberField, TextField } from '../form/fields';
import { type ComponentProps, plainSubject } from './subject';

const blanks = {
  name: '',
  selectedRelationships: [] as string[],
  backPressureObjectThreshold: 0,
  backPressureDataSizeThreshold: '',
  flowFileExpiration: '',
  prioritizers: [] as string[],
  loadBalanceStrategy: '',
  loadBalancePartitionAttribute: '',
};

const orders = {
  FirstInFirstOutPrioritizer: 'First in, first out',
  NewestFlowFileFirstPrioritizer: 'Newest FlowFile first',
  OldestFlowFileFirstPrioritizer: 'Oldest FlowFile first',
  PriorityAttributePrioritizer: 'By the priority attribute',
};

const balancing = {
  DO_NOT_LOAD_BALANCE: 'None',
  ROUND_ROBIN: 'Round robin',
  PARTITION_BY_ATTRIBUTE: 'By an attribute',
  SINGLE_NODE: 'All to one node',
};

export function ConnectionDialog({ onClose, ...connection }: ComponentProps) {
  const prioritizers = useGet<PrioritizerTypesEntity>('/nifi-api/flow/prioritizers').data?.prioritizerTypes ?? [];
  return (
    <Edit subject={plainSubject<ConnectionEntity, typeof blanks>(connection, blanks)} onClose={onClose}>
      {(form) => {
        const { values, saved, readOnly } = form;
        const { source, destination, availableRelationships = [] } = form.entity.component ?? {};
        const relationships = [...new Set([...availableRelationships, ...saved.selectedRelationships])];
        const lacksRelationship = relationships.length > 0 && values.selectedRelationships.length === 0;
        return (
          <FormDialog {...form.dialog} title="Connection" size={680} disabled={lacksRelationship}>
            <Group gap="xs" className="users-text" c="dimmed">
              <Text size="sm">{source?.name}</Text>
              <ArrowRight size={14} aria-label="to" />
              <Text size="sm">{destination?.name}</Text>
            </Group>
            <TextField form={form} name="name" label="Name" autoFocus />
            {relationships.length > 0 && (
              <Checkbox.Group
                label="Relationships"
                error={lacksRelationship && 'Choose one at least.'}
                readOnly={readOnly}
                value={values.selectedRelationships}
                onChange={(chosen) => form.set({ selectedRelationships: chosen.toSorted() })}
              >
                <Group my={6} className="users-text">
                  {relationships.map((name) => (
                    <Checkbox key={name} value={name} label={name} />
                  ))}
                </Group>
              </Checkbox.Group>
            )}
            <SimpleGrid cols={3}>
              <NumberField
                form={form}
                name="backPressureObjectThreshold"
                label="Back pressure at count"
                description="The source pauses at this many. 0 is no limit."
              />
              <TextField
                form={form}
                name="backPressureDataSizeThreshold"
                label="Back pressure at size"
                description="Or at this much. 0 B is no limit."
              />
              <TextField
                form={form}
                name="flowFileExpiration"
                label="Expiration"
                description="Older FlowFiles are dropped. 0 sec keeps all."
              />
            </SimpleGrid>
            <MultiSelect
              label="Prioritizers"
              description="The order in which FlowFiles leave. A later choice breaks the ties of an earlier one."
              placeholder={values.prioritizers.length > 0 ? undefined : 'None'}
              data={prioritizers.map(({ type }) => ({ value: type, label: own(orders, shortType(type)) ?? shortType(type) }))}
              value={values.prioritizers}
              {...{ readOnly, inputWrapperOrder }}
              onChange={(chosen) => form.set({ prioritizers: chosen })}
            />
            <SimpleGrid cols={2}>
              <ChoiceField
                form={form}
                name="loadBalanceStrategy"
                label="Load balancing"
                choices={balancing}
                description="On a single server, FlowFiles stay where they are."
              />
              {values.loadBalanceStrategy === 'PARTITION_BY_ATTRIBUTE' && (
                <TextField form={form} name="loadBalancePartitionAttribute" label="Attribute" />
              )}
            </SimpleGrid>
          </FormDialog>
        );
      }}
    </Edit>
  );
}
