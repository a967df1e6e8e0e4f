import { Button, Code, CopyButton, Group, Select, Table, Text, TextInput } from '@mantine/core';
import { KeyRound } from 'lucide-react';
import { useState } from 'react';
import { api, path, type Token, type Tokens, useChange, useGet } from '../api';
import { confirm, Dialog, EmptyState, FormDialog, Loaded, showDialog } from '../ui';
import { RoleChoice, roleName } from './RoleChoice';

const day = 86_400_000;
const lifetimes = [
  ...[7, 30, 90, 365].map((days) => ({ value: String(days), label: `In ${days} days` })),
  { value: '0', label: 'Never' },
];

export const formatDay = (time: string) => new Date(time).toLocaleDateString('en', { dateStyle: 'medium' });

function IssuedToken({ token: { name, token = '' }, onClose }: { token: Token; onClose: () => void }) {
  return (
    <Dialog title={`Token ${name}`} onClose={onClose}>
      <div className="dialog-content">
        <Text size="sm">
          Copy it now, since it is never shown again. Scripts send it as a bearer token, and runnel reads it from RUNNEL_TOKEN.
        </Text>
        <Code block className="verbatim" role="note" aria-label="Token">
          {token}
        </Code>
        <Group justify="flex-end" gap="xs">
          <Button variant="default" onClick={onClose}>
            Done
          </Button>
          <CopyButton value={token}>
            {({ copied, copy }) => (
              <Button data-autofocus onClick={copy}>
                {copied ? 'Copied' : 'Copy'}
              </Button>
            )}
          </CopyButton>
        </Group>
      </div>
    </Dialog>
  );
}

export function NewToken({ onClose }: { onClose: () => void }) {
  const [name, setName] = useState('');
  const [role, setRole] = useState('viewer');
  const [days, setDays] = useState('90');
  async function onSubmit() {
    const expires = days === '0' ? undefined : new Date(Date.now() + Number(days) * day);
    const token = await api.post<Token>('/runnel-api/tokens', { name: name.trim(), role, expires });
    showDialog((close) => <IssuedToken token={token} onClose={close} />);
  }
  return (
    <FormDialog title="New API token" action="Create" disabled={!name.trim()} {...{ onSubmit, onClose }}>
      <TextInput
        label="Name"
        placeholder="What it is for"
        data-autofocus
        value={name}
        onChange={(event) => setName(event.target.value)}
      />
      <Select label="Expires" data={lifetimes} value={days} allowDeselect={false} onChange={(next) => setDays(next ?? days)} />
      <RoleChoice value={role} onChange={setRole} />
    </FormDialog>
  );
}

export function TokenTable() {
  const listed = useGet<Tokens>('/runnel-api/tokens');
  const revoke = useChange(async ({ id = '', name }: Token) => {
    if (await confirm({ title: `Revoke ${name}?`, message: 'Whatever uses it is refused from now on.', action: 'Revoke' })) {
      await api.delete(path`/runnel-api/tokens/${id}`);
    }
  });
  const row = (token: Token) => [
    token.name,
    roleName(token.role),
    formatDay(token.created ?? ''),
    token.expires ? formatDay(token.expires) : 'Never',
    <Group justify="flex-end">
      <Button size="xs" variant="default" aria-label={`Revoke ${token.name}`} onClick={() => revoke.mutate(token)}>
        Revoke
      </Button>
    </Group>,
  ];
  return (
    <Loaded query={listed}>
      {({ tokens }) =>
        tokens.length > 0 ? (
          <Table className="users-text" data={{ head: ['Name', 'Role', 'Made', 'Expires', ''], body: tokens.map(row) }} />
        ) : (
          <EmptyState icon={KeyRound} title="No API tokens">
            A token lets a script, or Prometheus, use the API without your password.
          </EmptyState>
        )
      }
    </Loaded>
  );
}
