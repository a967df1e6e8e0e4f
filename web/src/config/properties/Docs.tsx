import { Badge, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { ExpressionsBadge, seesOf } from './Property';
import type { Definition } from './settings';

interface Entry {
  name: string;
  description?: string;
  badge?: ReactNode;
  notes?: (string | false | undefined)[];
}

function Entries({ title, entries = [] }: { title: string; entries?: Entry[] }) {
  if (entries.length === 0) return null;
  return (
    <Stack gap="sm" className="section-head">
      <Title order={3}>{title}</Title>
      {entries.map(({ name, description, badge, notes = [] }) => (
        <div key={name}>
          <Group gap="xs">
            <Text size="sm" fw={600}>
              {name}
            </Text>
            {badge}
          </Group>
          <Text size="sm">{description}</Text>
          {notes.filter(Boolean).map((note, index) => (
            <Text key={index} size="xs" c="dimmed">
              {note}
            </Text>
          ))}
        </div>
      ))}
    </Stack>
  );
}

/** A type's reference, all of it from its declaration. */
export function Docs({ definition, order }: { definition: Definition; order: string[] }) {
  const properties = Object.values(definition.propertyDescriptors)
    .sort((a, b) => order.indexOf(a.name) - order.indexOf(b.name))
    .map((p) => ({
      ...p,
      badge: <ExpressionsBadge sees={seesOf(p.expressionLanguageScope)} />,
      notes: [
        [p.required && 'Required.', p.sensitive && 'Sensitive.', p.defaultValue && `The default is ${p.defaultValue}`]
          .filter(Boolean)
          .join(' '),
        ...(p.allowableValues ?? []).map(({ value, description }) => `• ${value}${description ? `: ${description}` : ''}`),
        ...(p.dependencies ?? []).map((d) => `Only while ${d.propertyName} is ${d.dependentValues?.join(' or ') || 'set'}.`),
      ],
    }));
  const dynamic = definition.dynamicProperties.map((p) => ({
    ...p,
    badge: <ExpressionsBadge sees={seesOf(p.expressionLanguageScope)} />,
  }));
  return (
    <Stack className="users-text">
      <Text>{definition.typeDescription}</Text>
      {definition.tags.length > 0 && (
        <Group gap={6}>
          {[...new Set(definition.tags)].map((tag) => (
            <Badge key={tag} color="gray" fw={500}>
              {tag}
            </Badge>
          ))}
        </Group>
      )}
      <Entries title="Properties" entries={properties} />
      <Entries title="Your own properties" entries={dynamic} />
      <Entries title="Relationships" entries={definition.supportedRelationships} />
      <Entries title="Attributes that it writes" entries={definition.writesAttributes} />
    </Stack>
  );
}
