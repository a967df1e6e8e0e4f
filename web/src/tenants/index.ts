import { Building2, KeyRound, UsersRound } from 'lucide-react';
import { lazy } from 'react';
import type { Feature } from '../shell/feature';

const UsersPage = lazy(async () => ({ default: (await import('./UsersPage')).UsersPage }));
const TenantsPage = lazy(async () => ({ default: (await import('./TenantsPage')).TenantsPage }));
const AccountPage = lazy(async () => ({ default: (await import('./AccountPage')).AccountPage }));

export const tenants: Feature = {
  pages: [
    { label: 'Users', icon: UsersRound, role: 'admin', route: '/users', Page: UsersPage },
    { label: 'Tenants', icon: Building2, role: 'admin', managesServer: true, route: '/tenants', Page: TenantsPage },
    { label: 'Password and tokens', icon: KeyRound, role: 'viewer', personal: true, route: '/account', Page: AccountPage },
  ],
  actions: [],
  palette: [],
  fileHandlers: [],
};
