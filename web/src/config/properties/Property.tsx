import { ActionIcon, Badge, Group, Input, Menu, Select, Text, TextInput, Tooltip } from '@mantine/core';
import { Ellipsis, Trash2 } from 'lucide-react';
import { use } from 'react';
import type { PropertyDescriptorDTO } from '../../api';
import type { Sees } from '../expression/completion';
import { ScopeContext } from '../expression/scope';
import { ValueInput } from '../expression/ValueInput';
import { IconButton } from '../form/IconButton';
import { row } from '../form/row';
import { SecretInput } from '../form/SecretInput';
import { ServiceChoice } from '../services/ServiceChoice';
import { isReference } from './settings';

export interface InputProps {
  descriptor: PropertyDescriptorDTO;
  value: string | null;
  readOnly: boolean;
  onChange(value: string | null): void;
}

export const seesOf = (scope = ''): Sees =>
  /flowfile/i.test(scope) ? 'attributes' : /environment/i.test(scope) ? 'variables' : undefined;

export function ExpressionsBadge({ sees }: { sees: Sees }) {
  if (!sees) return null;
  const help =
    sees === 'attributes'
      ? "It takes expressions, which see each FlowFile's attributes, and variables."
      : 'It takes expressions, which see variables, but no attributes.';
  return (
    <Tooltip label={`${help} Ctrl+Space or Alt+/ lists what you can write.`} multiline w={260}>
      <Badge size="sm" color={sees === 'attributes' ? undefined : 'gray'} fw={500} flex="none">
        {sees === 'attributes' ? 'Expressions' : 'Expressions, without attributes'}
      </Badge>
    </Tooltip>
  );
}

function Choice({ descriptor, value, readOnly, onChange }: InputProps) {
  const allowed = (descriptor.allowableValues ?? []).map((entity) => entity.allowableValue);
  const values = allowed.map((choice) => choice.value);
  return (
    <Select
      aria-label={descriptor.name}
      placeholder="Not set"
      data={[...new Set(value === null ? values : [...values, value])]}
      value={value}
      readOnly={readOnly}
      searchable={allowed.length > 12}
      allowDeselect={false}
      maxDropdownHeight={320}
      onChange={onChange}
      renderOption={({ option }) => (
        <div>
          <Text size="sm" fw={option.value === value ? 600 : undefined}>
            {option.label}
          </Text>
          <Text size="xs" opacity={0.7}>
            {allowed.find((choice) => choice.value === option.value)?.description}
          </Text>
        </div>
      )}
    />
  );
}

function ValueMenu({ descriptor: d, value, onChange }: InputProps) {
  const parameters = use(ScopeContext).parameters.filter((parameter) => !!parameter.sensitive === d.sensitive);
  const fallback = d.defaultValue ?? (d.dynamic ? '' : null);
  return (
    <Menu position="bottom-end" width={260}>
      <Menu.Target>
        <ActionIcon variant="subtle" color="gray" size="sm" aria-label={`More for ${d.name}`}>
          <Ellipsis size={15} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown mah={320} style={{ overflow: 'auto' }} className="users-text">
        <Menu.Item disabled={value === fallback} onClick={() => onChange(fallback)}>
          {d.defaultValue ? 'Reset to the default' : 'Clear'}
        </Menu.Item>
        {!d.allowableValues && !d.dynamic && (
          <Menu.Item disabled={value === ''} onClick={() => onChange('')}>
            Set to empty text
          </Menu.Item>
        )}
        {!d.identifiesControllerService && (
          <>
            <Menu.Label>
              {parameters.length > 0
                ? 'Use a parameter'
                : `The group has no ${d.sensitive ? 'sensitive ' : ''}parameters to use.`}
            </Menu.Label>
            {parameters.map(({ name }) => (
              <Menu.Item key={name} onClick={() => onChange(`#{${name}}`)}>
                {name}
              </Menu.Item>
            ))}
          </>
        )}
      </Menu.Dropdown>
    </Menu>
  );
}

interface Props extends InputProps {
  saved: string | null;
  groupId: string;
  problem: string;
  autoFocus: boolean;
}

export const Property = row(function Property({
  descriptor: d,
  value,
  saved,
  readOnly,
  onChange,
  groupId,
  problem,
  autoFocus,
}: Props) {
  const input = { descriptor: d, value, readOnly, onChange };
  const sees = seesOf(d.expressionLanguageScope);
  const isText = !d.sensitive && !d.identifiesControllerService && (!d.allowableValues || sees);
  // Null would delete a dynamic property, and bring back a default that the user has just erased.
  const emptied = d.dynamic || d.defaultValue ? '' : null;

  function field() {
    if (isText) {
      const hint = value === '' ? 'Empty text' : 'Not set';
      return (
        <ValueInput
          label={d.name}
          value={value ?? ''}
          {...{ sees, hint, readOnly, problem, autoFocus }}
          onChange={(text) => onChange(text || emptied)}
        />
      );
    }
    if (d.identifiesControllerService) return <ServiceChoice {...input} groupId={groupId} />;
    if (!d.sensitive) return <Choice {...input} />;
    if (isReference(value))
      return (
        <TextInput
          aria-label={d.name}
          value={value}
          readOnly={readOnly}
          onChange={(event) => onChange(event.target.value || emptied)}
        />
      );
    return (
      <SecretInput label={d.name} {...{ value, saved, readOnly, autoFocus }} onChange={(text) => onChange(text ?? emptied)} />
    );
  }

  const choices = isText && d.allowableValues?.map((entity) => entity.allowableValue.value).join(', ');
  return (
    <div className="property" data-edited={value !== saved || undefined}>
      <Group gap={6} wrap="nowrap" mb={3}>
        <Input.Label required={d.required} labelElement="div" flex={1} m={0} className="users-text">
          {d.name}
        </Input.Label>
        <ExpressionsBadge sees={sees} />
        {!readOnly && <ValueMenu {...input} />}
        {!readOnly && d.dynamic && <IconButton label={`Remove ${d.name}`} icon={Trash2} onClick={() => onChange(null)} />}
      </Group>
      {field()}
      {!isText && problem && <Input.Error mt={4}>{problem}</Input.Error>}
      {!d.dynamic && (
        <Input.Description mt={4} lh={1.4} className="users-text">
          {d.description} {choices && `One of ${choices}.`}
        </Input.Description>
      )}
    </div>
  );
});
