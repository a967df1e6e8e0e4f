import { Button, MantineProvider } from '@mantine/core';
import { Notifications } from '@mantine/notifications';
import { QueryClientProvider } from '@tanstack/react-query';
import { CloudOff } from 'lucide-react';
import { useMemo } from 'react';
import { Router } from 'wouter';
import { useHashLocation } from 'wouter/use-hash-location';
import { type Me, MeContext, queryClient, type Role, roles, switchTenant, useGet, type User } from '../api';
import { session } from '../api/session';
import { EmptyState, styleNonce } from '../ui';
import { useStore } from '../ui/store';
import { Frame } from './Frame';
import { Login } from './Login';
import { cssVariables, theme } from './theme';

function toMe({ name = '', tenant: homeTenant = '', oidc, ...user }: User, tenant?: string): Me {
  const role = user.role as Role;
  return {
    name,
    role,
    oidc,
    homeTenant,
    tenant: tenant ?? homeTenant,
    managesServer: role === 'admin' && homeTenant === 'main',
    can: (needed) => roles.indexOf(role) >= roles.indexOf(needed),
  };
}

function LoggedIn({ tenant }: { tenant?: string }) {
  const { data, error, refetch } = useGet<User>('/runnel-api/me');
  const me = useMemo(() => data && toMe(data, tenant), [data, tenant]);
  if (me)
    return (
      <MeContext value={me}>
        <Frame />
      </MeContext>
    );
  const retry = (
    <Button onClick={() => (tenant ? switchTenant() : refetch())}>{tenant ? 'Back to your own tenant' : 'Try again'}</Button>
  );
  return (
    error && (
      <EmptyState icon={CloudOff} title="Runnel could not be opened" action={retry}>
        {error.message}
      </EmptyState>
    )
  );
}

export function App() {
  const { token, tenant, expired } = useStore(session);
  return (
    <MantineProvider theme={theme} cssVariablesResolver={cssVariables} defaultColorScheme="auto" getStyleNonce={styleNonce}>
      <QueryClientProvider client={queryClient}>
        <Notifications position="bottom-center" limit={3} />
        <Router hook={useHashLocation}>
          {token ? <LoggedIn key={`${token} ${tenant}`} tenant={tenant} /> : <Login expired={expired} />}
        </Router>
      </QueryClientProvider>
    </MantineProvider>
  );
}
