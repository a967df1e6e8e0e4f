import { Button, Group, Paper, PasswordInput, Stack, Title } from '@mantine/core';
import { Plus } from 'lucide-react';
import { useState } from 'react';
import { api, endSession, type Tenant, useGet, useMe } from '../api';
import { FormDialog, Loaded, notify, Page, showDialog } from '../ui';
import { TenantCard } from './TenantCard';
import { NewToken, TokenTable } from './Tokens';

function PasswordDialog({ onClose }: { onClose: () => void }) {
  const [typed, setTyped] = useState({ current: '', password: '', again: '' });
  const { current, password, again } = typed;
  const field = (key: keyof typeof typed) => ({
    value: typed[key],
    autoComplete: key === 'current' ? 'current-password' : 'new-password',
    onChange: (event: { target: { value: string } }) => setTyped({ ...typed, [key]: event.target.value }),
  });
  async function onSubmit() {
    await api.put('/runnel-api/me/password', { current, password });
    endSession();
    notify('Your password is changed. Log in with the new one.');
  }
  return (
    <FormDialog
      title="Change your password"
      action="Change"
      disabled={!current || !password || password !== again}
      aside="This revokes all of your logins and tokens."
      {...{ onSubmit, onClose }}
    >
      <PasswordInput label="Current password" data-autofocus {...field('current')} />
      <PasswordInput label="New password" {...field('password')} />
      <PasswordInput label="The new one again" error={!password.startsWith(again) && 'The two differ.'} {...field('again')} />
    </FormDialog>
  );
}

export function AccountPage() {
  const me = useMe();
  const usage = useGet<Tenant>('/runnel-api/usage', { every: 5000 });
  const changePassword = !me.oidc && (
    <Button variant="default" onClick={() => showDialog((onClose) => <PasswordDialog onClose={onClose} />)}>
      Change password
    </Button>
  );
  return (
    <Page title="Your account" description={`${me.name}, ${me.role} in the tenant ${me.homeTenant}.`} actions={changePassword}>
      <Stack>
        <Paper withBorder p="md">
          <Group justify="space-between" mb="xs">
            <Title order={2}>API tokens</Title>
            <Button
              size="xs"
              leftSection={<Plus size={14} />}
              onClick={() => showDialog((onClose) => <NewToken onClose={onClose} />)}
            >
              New token
            </Button>
          </Group>
          <TokenTable />
        </Paper>
        <Loaded query={usage}>{(tenant) => <TenantCard tenant={tenant} />}</Loaded>
      </Stack>
    </Page>
  );
}
