import { Radio, Stack } from '@mantine/core';
import { type Role, roles, useMe } from '../api';

const mayDo: Record<Role, string> = {
  viewer: 'Sees the flow, its status and its versions.',
  operator: 'Also starts and stops, and reads, drops and replays data.',
  editor: 'Also changes the flow, its parameters and its plugins.',
  admin: "Also manages users, registries and plugins' grants.",
};

export const roleName = (role = '') => role.charAt(0).toUpperCase() + role.slice(1);

/** Offers the roles up to the user's own. */
export function RoleChoice({ value, onChange }: { value: string; onChange(role: string): void }) {
  const me = useMe();
  return (
    <Radio.Group label="Role" {...{ value, onChange }}>
      <Stack gap="xs" mt={6}>
        {roles.filter(me.can).map((role) => (
          <Radio key={role} value={role} label={roleName(role)} description={mayDo[role]} />
        ))}
      </Stack>
    </Radio.Group>
  );
}
