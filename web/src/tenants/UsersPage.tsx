import { Anchor, Badge, Button, Checkbox, Group, PasswordInput, Table, TextInput } from '@mantine/core';
import { Plus, Trash2, UsersRound } from 'lucide-react';
import { useState } from 'react';
import { api, path, useChange, useGet, useMe, type User, type Users } from '../api';
import { inputWrapperOrder } from '../config/form/fields';
import { IconButton } from '../config/form/IconButton';
import { confirm, EmptyState, FormDialog, Loaded, Page, showDialog } from '../ui';
import { RoleChoice, roleName } from './RoleChoice';

function UserDialog({ user, onClose }: { user?: User; onClose: () => void }) {
  const me = useMe();
  const [name, setName] = useState('');
  const [role, setRole] = useState(user?.role ?? 'viewer');
  const [oidc, setOidc] = useState(user?.oidc ?? false);
  const [typed, setTyped] = useState('');
  const password = (!oidc && typed) || undefined;
  const onSubmit = () =>
    user
      ? api.put(path`/runnel-api/users/${user.name ?? ''}`, { role: role === user.role ? undefined : role, password })
      : api.post('/runnel-api/users', { name: name.trim(), role, oidc, password });
  return (
    <FormDialog
      title={user ? `User ${user.name}` : `New user in ${me.tenant}`}
      action={user ? 'Apply' : 'Create'}
      disabled={!user && (!name.trim() || (!oidc && !password))}
      {...{ onSubmit, onClose }}
    >
      {!user && (
        <TextInput
          label="Name"
          data-autofocus
          autoComplete="off"
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      )}
      {!oidc && (
        <PasswordInput
          label={user ? 'New password' : 'Password'}
          description={
            user
              ? 'Leave it empty to keep the old one. A new one ends their logins, and revokes their tokens.'
              : 'From 8 to 72 bytes.'
          }
          autoComplete="new-password"
          inputWrapperOrder={inputWrapperOrder}
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      )}
      {!user && me.managesServer && (
        <Checkbox
          label="Logs in through the identity provider"
          checked={oidc}
          onChange={(event) => setOidc(event.target.checked)}
        />
      )}
      <RoleChoice value={role} onChange={setRole} />
    </FormDialog>
  );
}

const edit = (user?: User) => showDialog((onClose) => <UserDialog {...{ user, onClose }} />);

export function UsersPage() {
  const me = useMe();
  const listed = useGet<Users>('/runnel-api/users');
  const remove = useChange(async (name: string) => {
    if (await confirm({ title: `Delete ${name}?`, message: 'Their logins and tokens stop working at once.', action: 'Delete' })) {
      await api.delete(path`/runnel-api/users/${name}`);
    }
  });
  const row = (user: User) => [
    <Group gap="xs">
      <Anchor component="button" size="sm" fw={600} ta="left" onClick={() => edit(user)}>
        {user.name}
      </Anchor>
      {user.name === me.name && <Badge color="gray">You</Badge>}
    </Group>,
    roleName(user.role),
    user.oidc ? 'The identity provider' : 'A password',
    <Group justify="flex-end">
      <IconButton
        label={`Delete ${user.name}`}
        icon={Trash2}
        disabled={user.name === me.name}
        onClick={() => remove.mutate(user.name ?? '')}
      />
    </Group>,
  ];
  const create = (
    <Button leftSection={<Plus size={14} />} onClick={() => edit()}>
      New user
    </Button>
  );
  return (
    <Page title="Users" description={`Those who can log in to the tenant ${me.tenant}.`} actions={create}>
      <Loaded query={listed}>
        {({ users }) =>
          users.length > 0 ? (
            <Table className="users-text" data={{ head: ['Name', 'Role', 'Logs in with', ''], body: users.map(row) }} />
          ) : (
            <EmptyState icon={UsersRound} title="No users yet">
              Add an admin, who can then add the others.
            </EmptyState>
          )
        }
      </Loaded>
    </Page>
  );
}
