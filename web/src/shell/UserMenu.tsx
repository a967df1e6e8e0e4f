import { Avatar, Menu, UnstyledButton, useComputedColorScheme, useMantineColorScheme } from '@mantine/core';
import { LogOut, Moon, Sun } from 'lucide-react';
import { Link } from 'wouter';
import { api, endSession, useMe } from '../api';
import { notifyError } from '../ui';
import type { PageEntry } from './feature';

const logOut = () =>
  api
    .delete('/nifi-api/access/logout')
    .catch(notifyError)
    .finally(() => endSession());

export function UserMenu({ pages }: { pages: (PageEntry & { href: string })[] }) {
  const me = useMe();
  const { setColorScheme } = useMantineColorScheme();
  const isDark = useComputedColorScheme() === 'dark';
  return (
    <Menu position="right-end" width={230}>
      <Menu.Target>
        <UnstyledButton aria-label="Account" mt="auto" pt="xs">
          <Avatar name={me.name} color="brook" size={34} />
        </UnstyledButton>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Label>
          {me.name}, {me.role} in {me.homeTenant}
        </Menu.Label>
        {pages.map(({ href, label, icon: Icon }) => (
          <Menu.Item key={href} component={Link} href={href} leftSection={<Icon size={15} />}>
            {label}
          </Menu.Item>
        ))}
        <Menu.Item
          leftSection={isDark ? <Sun size={15} /> : <Moon size={15} />}
          onClick={() => setColorScheme(isDark ? 'light' : 'dark')}
        >
          {isDark ? 'Light theme' : 'Dark theme'}
        </Menu.Item>
        <Menu.Item leftSection={<LogOut size={15} />} onClick={logOut}>
          Log out
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
