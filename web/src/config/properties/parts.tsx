import { Badge, Group, Tabs, Text } from '@mantine/core';
import { CircleCheck, TriangleAlert } from 'lucide-react';
import type { ReactNode } from 'react';
import { shortType } from '../../api';
import './properties.css';
import { type Extension, sentence } from './settings';

export const pluginGroup = 'runnel.plugins';

export function StateBadge({ state = '' }: { state?: string }) {
  const color = state === 'RUNNING' || state === 'ENABLED' ? 'green' : state === 'INVALID' ? 'yellow' : 'gray';
  return (
    <Badge color={color} flex="none">
      {state.charAt(0) + state.slice(1).toLowerCase()}
    </Badge>
  );
}

export function Heading({ name, state, type, bundle }: Extension & { name?: string; state?: string }) {
  const kind = [
    shortType(type) !== name && shortType(type),
    bundle?.group === pluginGroup && `plugin ${bundle.artifact} ${bundle.version}`,
  ];
  return (
    <Group gap="xs" component="span">
      {name}
      <Text span c="dimmed" size="sm">
        {kind.filter(Boolean).join(', ')}
      </Text>
      <StateBadge state={state} />
    </Group>
  );
}

/** Says why a component cannot start, with its settings as they are in the form. */
export function Validity({ problems, children }: { problems: string[]; children?: ReactNode }) {
  const Icon = problems.length > 0 ? TriangleAlert : CircleCheck;
  return (
    <div className="validity" role="status" aria-label="Validity" data-invalid={problems.length > 0 || undefined}>
      <Icon size={16} />
      <div>
        {problems.length > 0 ? (
          problems.map((problem, index) => <div key={index}>{sentence(problem)}</div>)
        ) : (
          <>Valid. {children}</>
        )}
      </div>
    </div>
  );
}

/** Tabs, each under its label. One that is false is left out. */
export function Sections({ first, sections, side }: { first?: string; sections: Record<string, ReactNode>; side?: ReactNode }) {
  const shown = Object.entries(sections).filter(([, content]) => content);
  return (
    <div className="sections">
      <Tabs defaultValue={first ?? shown[0]?.[0]} keepMounted={false}>
        <Tabs.List px="xs">
          {shown.map(([label], index) => (
            <Tabs.Tab key={label} value={label} data-autofocus={(first ? label === first : index === 0) || undefined}>
              {label}
            </Tabs.Tab>
          ))}
        </Tabs.List>
        {shown.map(([label, content]) => (
          <Tabs.Panel key={label} value={label}>
            {content}
          </Tabs.Panel>
        ))}
      </Tabs>
      {side}
    </div>
  );
}
