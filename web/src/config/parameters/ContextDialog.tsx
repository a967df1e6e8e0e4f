import { Button, MultiSelect, SimpleGrid, Table, Text, TextInput } from '@mantine/core';
import { Trash2 } from 'lucide-react';
import { useState } from 'react';
import { type ParameterContextEntity, type ParameterContextsEntity, type ParameterDTO, useGet } from '../../api';
import { FormDialog, plural } from '../../ui';
import { Edit, type Editing } from '../form/EditDialog';
import { own } from '../form/edits';
import { Adder, inputWrapperOrder, TextField } from '../form/fields';
import { IconButton } from '../form/IconButton';
import { row } from '../form/row';
import { SecretInput } from '../form/SecretInput';
import { contextSubject, type ContextValues, type Parameter, parametersOf } from './subject';
import { ValueArea } from './ValueArea';

type ContextForm = Editing<ParameterContextEntity, ContextValues>;

const usersOf = (saved?: ParameterDTO) => (saved?.referencingComponents ?? []).flatMap(({ component }) => component ?? []);

function Name({ name, saved, note }: { name: string; saved?: ParameterDTO; note?: string | false }) {
  const users = usersOf(saved).map((user) => user.name);
  const usage = users.length > 0 ? `Used by ${users.join(', ')}` : 'Not used';
  return (
    <Table.Td>
      <Text size="sm" fw={500}>
        {name}
      </Text>
      <Text size="xs" c="dimmed" lineClamp={2} title={usage}>
        {note && `${note}. `}
        {usage}
      </Text>
    </Table.Td>
  );
}

interface RowProps {
  name: string;
  parameter: Parameter;
  saved?: ParameterDTO;
  readOnly: boolean;
  autoFocus: boolean;
  onChange(parameter: Parameter | null): void;
}

const OwnRow = row(function OwnRow({ name, parameter, saved, readOnly, autoFocus, onChange }: RowProps) {
  const change = (edit: Partial<Parameter>) => onChange({ ...parameter, ...edit });
  const isAsset = !!saved?.referencedAssets?.length;
  return (
    <Table.Tr>
      <Name {...{ name, saved }} note={(parameter.sensitive && 'Sensitive') || (isAsset && 'An uploaded file')} />
      <Table.Td>
        {parameter.sensitive ? (
          <SecretInput
            label={name}
            value={parameter.value}
            saved={(saved?.sensitive && !saved.inherited && saved.value) || null}
            {...{ readOnly, autoFocus }}
            onChange={(value) => change({ value })}
          />
        ) : (
          <ValueArea
            label={name}
            value={parameter.value}
            readOnly={readOnly || isAsset}
            autoFocus={autoFocus}
            onChange={(value) => change({ value })}
          />
        )}
      </Table.Td>
      <Table.Td>
        <TextInput
          aria-label={`Description of ${name}`}
          value={parameter.description}
          readOnly={readOnly}
          onChange={(event) => change({ description: event.target.value })}
        />
      </Table.Td>
      <Table.Td ta="right">
        {!readOnly && <IconButton label={`Remove ${name}`} icon={Trash2} onClick={() => onChange(null)} />}
      </Table.Td>
    </Table.Tr>
  );
});

const InheritedRow = row(function InheritedRow({ parameter, onOverride }: { parameter: ParameterDTO; onOverride?: () => void }) {
  return (
    <Table.Tr c="dimmed">
      <Name name={parameter.name} saved={parameter} note={`From ${parameter.parameterContext?.component?.name}`} />
      <Table.Td className="verbatim" pl={22}>
        {parameter.value}
      </Table.Td>
      <Table.Td pl={22}>{parameter.description}</Table.Td>
      <Table.Td ta="right" px={0}>
        {onOverride && (
          <Button size="compact-xs" variant="subtle" aria-label={`Override ${parameter.name}`} onClick={onOverride}>
            Override
          </Button>
        )}
      </Table.Td>
    </Table.Tr>
  );
});

function ContextFields({ form }: { form: ContextForm }) {
  const { entity, values, readOnly } = form;
  const [added, setAdded] = useState<string>();
  const contexts = useGet<ParameterContextsEntity>('/nifi-api/flow/parameter-contexts').data?.parameterContexts ?? [];
  const saved = new Map(parametersOf(entity).map((parameter) => [parameter.name, parameter]));
  const isOwn = (name: string) => own(values.parameters, name) != null;
  function add(name: string, sensitive = false) {
    form.set({ parameters: { [name]: { value: null, description: '', sensitive } } });
    setAdded(name);
  }
  const rows = [
    ...Object.entries(values.parameters).flatMap(([name, parameter]) =>
      parameter ? (
        <OwnRow
          key={name}
          {...{ name, parameter, readOnly }}
          onChange={(next) => form.set({ parameters: { [name]: next } })}
          saved={saved.get(name)}
          autoFocus={name === added}
        />
      ) : (
        []
      ),
    ),
    ...[...saved.values()]
      .filter((p) => p.inherited && !isOwn(p.name))
      .map((p) => <InheritedRow key={p.name} parameter={p} onOverride={readOnly ? undefined : () => add(p.name, p.sensitive)} />),
  ];
  const running = Object.keys(form.edits.parameters ?? {})
    .flatMap((name) => usersOf(saved.get(name)))
    .filter((user) => user.state === 'RUNNING' || user.state === 'ENABLED');
  const restarts = new Set(running.map((user) => user.id)).size;
  return (
    <FormDialog
      {...form.dialog}
      title={`Parameters of ${form.saved.name}`}
      size={960}
      aside={restarts > 0 && `New values restart ${plural(restarts, 'running component')}.`}
    >
      <SimpleGrid cols={3}>
        <TextField form={form} name="name" label="Name" />
        <TextField form={form} name="description" label="Description" />
        <MultiSelect
          label="Inherits from"
          description="The first that has a parameter wins."
          placeholder={values.inheritedContexts.length > 0 ? undefined : 'No other context'}
          {...{ readOnly, inputWrapperOrder }}
          data={contexts
            .filter(({ id }) => id !== entity.id)
            .map(({ id = '', component }) => ({ value: id, label: component?.name ?? '' }))}
          value={values.inheritedContexts}
          onChange={(inheritedContexts) => form.set({ inheritedContexts })}
        />
      </SimpleGrid>
      {rows.length > 0 ? (
        <Table layout="fixed" className="users-text" verticalSpacing={6}>
          <Table.Thead>
            <Table.Tr>
              <Table.Th w="26%">Parameter</Table.Th>
              <Table.Th>Value</Table.Th>
              <Table.Th w="26%">Description</Table.Th>
              <Table.Th w={72} aria-label="Actions" />
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>{rows}</Table.Tbody>
        </Table>
      ) : (
        <Text size="sm" c="dimmed">
          No parameters yet. A property refers to one as {'#{name}'}. A sensitive one is encrypted, and never shown again.
        </Text>
      )}
      {!readOnly && <Adder noun="parameter" mayBeSensitive isTaken={isOwn} onAdd={add} />}
    </FormDialog>
  );
}

export function ContextDialog({ id, onClose }: { id: string; onClose: () => void }) {
  return (
    <Edit subject={contextSubject(id)} onClose={onClose}>
      {(form) => <ContextFields form={form} />}
    </Edit>
  );
}
