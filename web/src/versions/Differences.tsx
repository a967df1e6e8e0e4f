import { Badge, Button, Group, Text } from '@mantine/core';
import type { UseQueryResult } from '@tanstack/react-query';
import { useState } from 'react';
import type { ComponentDifferenceDTO, FlowComparisonEntity } from '../api';
import { Loaded, plural } from '../ui';
import './versions.css';

const marks: Record<string, [label: string, color: string]> = {
  'Component Added': ['Added', 'green'],
  'Component Removed': ['Removed', 'red'],
};
const batch = 200;

function Changed({ componentName, componentType, differences }: ComponentDifferenceDTO) {
  const [label, color] = differences.map(({ differenceType }) => marks[differenceType]).find(Boolean) ?? ['Changed', 'yellow'];
  return (
    <li>
      <Group gap="xs" wrap="nowrap">
        <Badge size="sm" radius="sm" color={color} w={70} flex="none">
          {label}
        </Badge>
        <Text size="sm" fw={600} truncate>
          {componentName || componentType}
        </Text>
        <Text size="xs" c="dimmed" flex="none">
          {componentName && componentType}
        </Text>
      </Group>
      {differences.map(({ differenceType, difference }, i) => !marks[differenceType] && <p key={i}>{difference}</p>)}
    </li>
  );
}

export function Differences({ query, none }: { query: UseQueryResult<FlowComparisonEntity>; none: string }) {
  const [limit, setLimit] = useState(batch);
  return (
    <Loaded query={query}>
      {({ componentDifferences: all }) =>
        all.length === 0 ? (
          <Text size="sm" c="dimmed" ta="center" py="xl">
            {none}
          </Text>
        ) : (
          <ul className="pane differences" aria-label="Differences" tabIndex={0}>
            {all.slice(0, limit).map((one, i) => (
              <Changed key={i} {...one} />
            ))}
            {all.length > limit && (
              <li>
                <Button variant="subtle" size="compact-sm" onClick={() => setLimit(all.length)}>
                  Show {plural(all.length - limit, 'more component')}
                </Button>
              </li>
            )}
          </ul>
        )
      }
    </Loaded>
  );
}
