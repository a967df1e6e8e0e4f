import { Badge } from '@mantine/core';
import { ArrowUp, Asterisk, Check, CircleAlert, CircleHelp, type LucideIcon } from 'lucide-react';

const states: Record<string, [label: string, color: string, icon: LucideIcon]> = {
  UP_TO_DATE: ['Up to date', 'green', Check],
  LOCALLY_MODIFIED: ['Modified', 'yellow', Asterisk],
  STALE: ['Behind', 'blue', ArrowUp],
  LOCALLY_MODIFIED_AND_STALE: ['Modified and behind', 'red', CircleAlert],
  SYNC_FAILURE: ['Registry unreachable', 'red', CircleHelp],
};

export const isModified = (state = '') => state.startsWith('LOCALLY_MODIFIED');

export function VersionState({ state = '' }: { state?: string }) {
  if (!states[state]) return null;
  const [label, color, Icon] = states[state];
  return (
    <Badge color={color} leftSection={<Icon size={12} />} flex="none">
      {label}
    </Badge>
  );
}
