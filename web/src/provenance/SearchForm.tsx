import { Button, CloseButton, Group, NativeSelect, Select, Stack, Text, TextInput } from '@mantine/core';
import { Plus, Search } from 'lucide-react';
import { type FormEvent, useState } from 'react';
import { type FlowStatus, useGet } from '../api';
import { eventColors } from './EventBadge';
import { type AttributeTerm, type Filters, noFilters, periods } from './filters';

export function SearchForm({ initial, onSearch }: { initial: Filters; onSearch(filters: Filters): void }) {
  const [filters, setFilters] = useState(initial);
  const components = useGet<FlowStatus>('/runnel-api/flow/status').data?.components ?? [];
  const set = (change: Partial<Filters>) => setFilters({ ...filters, ...change });
  const choose = (change: Partial<Filters>) => {
    set(change);
    onSearch({ ...filters, ...change });
  };
  const text = (key: 'uuid' | 'filename' | 'from' | 'to') => ({
    value: filters[key],
    onChange: (event: { target: { value: string } }) => set({ [key]: event.target.value }),
  });
  const setTerm = (index: number, change: Partial<AttributeTerm>) =>
    set({ attributes: filters.attributes.map((term, i) => (i === index ? { ...term, ...change } : term)) });
  const submit = (event: FormEvent) => {
    event.preventDefault();
    onSearch(filters);
  };
  return (
    <Stack component="form" role="search" gap="xs" onSubmit={submit}>
      <Group gap="xs" align="flex-end">
        <Select
          label="Component"
          placeholder="Any"
          flex="2 1 200px"
          searchable
          clearable
          limit={100}
          nothingFoundMessage="No such component"
          data={components.map(({ id, name }) => ({ value: id, label: name }))}
          value={filters.componentId || null}
          onChange={(id) => choose({ componentId: id ?? '' })}
        />
        <NativeSelect
          label="Event type"
          data={[{ value: '', label: 'Any' }, ...Object.keys(eventColors).sort()]}
          value={filters.type}
          onChange={(event) => choose({ type: event.target.value })}
        />
        <TextInput label="Filename" placeholder="orders-*.csv" flex="1 1 150px" {...text('filename')} />
        <TextInput label="FlowFile UUID" flex="2 1 200px" {...text('uuid')} />
        <NativeSelect
          label="Time"
          data={Object.keys(periods)}
          value={filters.period}
          onChange={(event) => choose({ period: event.target.value as Filters['period'] })}
        />
        <Button type="submit" leftSection={<Search size={14} />}>
          Search
        </Button>
      </Group>
      {filters.period === 'Between' && (
        <Group gap="xs">
          <TextInput label="From" type="datetime-local" step={1} {...text('from')} />
          <TextInput label="To" type="datetime-local" step={1} {...text('to')} />
        </Group>
      )}
      {filters.attributes.map((term, i) => (
        <Group key={i} gap="xs">
          <TextInput
            aria-label="Attribute name"
            placeholder="Attribute"
            autoFocus={!term.name}
            value={term.name}
            onChange={(event) => setTerm(i, { name: event.target.value })}
          />
          <NativeSelect
            aria-label="Comparison"
            data={['is', 'is not']}
            value={term.inverse ? 'is not' : 'is'}
            onChange={(event) => setTerm(i, { inverse: event.target.value !== 'is' })}
          />
          <TextInput
            aria-label="Attribute value"
            placeholder="set to anything"
            w={280}
            value={term.value}
            onChange={(event) => setTerm(i, { value: event.target.value })}
          />
          <CloseButton
            aria-label="Remove this attribute"
            onClick={() => choose({ attributes: filters.attributes.toSpliced(i, 1) })}
          />
        </Group>
      ))}
      <Group gap="xs">
        <Button
          variant="subtle"
          size="compact-sm"
          leftSection={<Plus size={14} />}
          onClick={() => set({ attributes: [...filters.attributes, { name: '', value: '', inverse: false }] })}
        >
          Attribute
        </Button>
        <Button variant="subtle" size="compact-sm" color="gray" onClick={() => choose(noFilters)}>
          Clear
        </Button>
        <Text size="xs" c="dimmed" ml="auto">
          Case is ignored. * stands for any text, and ? for one character.
        </Text>
      </Group>
    </Stack>
  );
}
