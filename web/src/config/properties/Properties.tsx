import { Stack, Text, TextInput } from '@mantine/core';
import { Search } from 'lucide-react';
import { useState } from 'react';
import type { PropertyDescriptorDTO } from '../../api';
import { type Form, own } from '../form/edits';
import { Adder } from '../form/fields';
import { useRowLimit } from '../form/row';
import { Property } from './Property';
import { applies, type Definition, type Descriptors, problemOf, type SettingsValues } from './settings';

interface Props {
  form: Form<SettingsValues>;
  groupId: string;
  descriptors: Descriptors;
  definition?: Definition;
  problems: string[];
}

const manyProperties = 10;

export function Properties({ form, groupId, descriptors, definition, problems }: Props) {
  const [filter, setFilter] = useState('');
  const limit = useRowLimit(Object.keys(descriptors).length, 10);
  const [added, setAdded] = useState<string>();
  const { properties, sensitiveDynamicPropertyNames: sensitiveNames } = form.values;
  const [dynamic] = definition?.dynamicProperties ?? [];

  // Until the server has described a new property, the type's word on all of them serves.
  const describe = (name: string): PropertyDescriptorDTO =>
    own(descriptors, name) ?? {
      name,
      displayName: name,
      dynamic: true,
      required: false,
      sensitive: sensitiveNames.includes(name),
      supportsEl: dynamic !== undefined && dynamic.expressionLanguageScope !== 'NONE',
      expressionLanguageScope: dynamic?.expressionLanguageScope,
      dependencies: [],
    };
  const declared = Object.values(descriptors).filter(
    (d) => !d.dynamic && (applies(d.name, descriptors, properties) || problemOf(d.name, problems)),
  );
  const usersOwn = Object.keys(properties)
    .filter((name) => properties[name] !== null)
    .map(describe)
    .filter((d) => d.dynamic);

  const rows = (all: PropertyDescriptorDTO[]) =>
    all
      .filter((d) => d.name.toLowerCase().includes(filter.toLowerCase()))
      .slice(0, limit)
      .map((d) => (
        <Property
          key={d.name}
          value={own(properties, d.name) ?? d.defaultValue ?? null}
          saved={own(form.saved.properties, d.name) ?? null}
          readOnly={form.readOnly}
          onChange={(value) => form.set({ properties: { [d.name]: value } })}
          groupId={groupId}
          descriptor={d}
          problem={problemOf(d.name, problems)}
          autoFocus={d.name === added}
        />
      ));

  function add(name: string, sensitive: boolean) {
    const others = sensitiveNames.filter((other) => other !== name);
    form.set({ properties: { [name]: '' }, sensitiveDynamicPropertyNames: sensitive ? [...others, name] : others });
    setAdded(name);
    setFilter('');
  }

  return (
    <Stack gap="md">
      {(filter || declared.length + usersOwn.length > manyProperties) && (
        <TextInput
          aria-label="Find a property"
          placeholder="Find a property"
          variant="filled"
          leftSection={<Search size={14} />}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
          onKeyDown={(event) => event.key === 'Enter' && event.preventDefault()}
        />
      )}
      {rows(declared)}
      {dynamic && (
        <div className="section-head">
          <Text fw={600}>Your own properties</Text>
          <Text size="xs" c="dimmed">
            {dynamic.description}
          </Text>
        </div>
      )}
      {rows(usersOwn)}
      {dynamic && !form.readOnly && (
        <Adder
          noun="property"
          hint={dynamic.name || undefined}
          mayBeSensitive={definition?.supportsSensitiveDynamicProperties}
          isTaken={(name) => !describe(name).dynamic || own(properties, name) != null}
          onAdd={add}
        />
      )}
      {definition && !dynamic && declared.length + usersOwn.length === 0 && (
        <Text c="dimmed" size="sm">
          This type has no properties.
        </Text>
      )}
    </Stack>
  );
}
