import { Button, Checkbox, Code, Group, Select, Stack, Text, TextInput } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { own } from '../config/form/edits';

export const grantKinds: Record<string, { label: string; example: string; allows: string }> = {
  read: { label: 'Read files', example: '/srv/in', allows: 'Reads that directory, and all below it.' },
  write: { label: 'Write files', example: '/srv/out', allows: 'Reads, makes, changes and deletes files there.' },
  connect: {
    label: 'Connect',
    example: 'api.example.com:443, or 10.0.0.0/8',
    allows: 'Connects there. A name allows only public addresses.',
  },
  listen: { label: 'Listen', example: '9100-9109', allows: 'Listens on those TCP and UDP ports.' },
  env: { label: 'Read variables', example: 'APP_*', allows: "Reads those of the server's environment variables." },
  command: { label: 'Run a command', example: '/usr/bin/gzip', allows: 'Runs that program. This is all access to the host.' },
};

const kindOf = (grant: string) => grant.split(':', 1)[0] ?? '';

export function GrantList({ grants }: { grants: string[] }) {
  return (
    <Group gap={4} className="users-text">
      {grants.map((grant, index) => (
        <Code key={index}>{grant}</Code>
      ))}
    </Group>
  );
}

/** A grant that is typed, and not yet added, still counts when the form is applied. */
export function useGrants(initial: string[], kinds: string[]) {
  const [added, setAdded] = useState(initial);
  const [kind, setKind] = useState(kinds[0] ?? '');
  const [target, setTarget] = useState('');
  const typed = target.trim() && `${kind}:${target.trim().replace(new RegExp(`^${kind}:`), '')}`;
  const all = [...new Set(typed ? [...added, typed] : added)];
  return { initial, kinds, added, setAdded, kind, setKind, target, setTarget, all };
}

interface Props {
  grants: ReturnType<typeof useGrants>;
  /** Listed, but not granted until they are ticked. */
  asked?: string[];
  readOnly?: boolean;
}

export function GrantsInput({
  grants: { initial, kinds, added, setAdded, kind, setKind, target, setTarget, all },
  asked = [],
  readOnly,
}: Props) {
  const listed = [...new Set([...asked, ...initial, ...added])];
  function add() {
    setAdded(all);
    setTarget('');
  }
  return (
    <Stack gap="xs">
      {listed.map((grant) => (
        <Checkbox
          key={grant}
          className="users-text"
          label={<Code>{grant}</Code>}
          description={
            <Text span inherit c={kindOf(grant) === 'command' ? 'var(--bad)' : undefined}>
              {own(grantKinds, kindOf(grant))?.allows}
            </Text>
          }
          disabled={readOnly}
          checked={added.includes(grant)}
          onChange={(event) => setAdded(event.target.checked ? [...added, grant] : added.filter((other) => other !== grant))}
        />
      ))}
      {!readOnly && kinds.length > 0 && (
        <Group gap="xs" wrap="nowrap" align="flex-start">
          <Select
            w={150}
            aria-label="Kind of grant"
            data={kinds.map((value) => ({ value, label: grantKinds[value]?.label ?? value }))}
            value={kind}
            allowDeselect={false}
            onChange={(next) => setKind(next ?? kind)}
          />
          <TextInput
            flex={1}
            aria-label="What the grant is for"
            placeholder={grantKinds[kind]?.example}
            description={target && grantKinds[kind]?.allows}
            inputWrapperOrder={['input', 'description']}
            value={target}
            onChange={(event) => setTarget(event.target.value)}
            onKeyDown={(event) => {
              if (event.key !== 'Enter') return;
              event.preventDefault();
              add();
            }}
          />
          <Button variant="default" leftSection={<Plus size={14} />} disabled={!target.trim()} onClick={add}>
            Add grant
          </Button>
        </Group>
      )}
    </Stack>
  );
}
