import { Button } from '@mantine/core';
import { useQuery } from '@tanstack/react-query';
import { CloudOff } from 'lucide-react';
import { Activity, useEffect, useMemo, useState } from 'react';
import { api, type Me, MeContext, type Role, roles, switchTenant, type User } from '../api';
import { session, setTenant } from '../api/session';
import { EmptyState } from '../ui';
import { Dialogs, discardDialogs } from '../ui/dialogs';
import { useStore } from '../ui/store';
import { Frame } from './Frame';
import { Login } from './Login';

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

const isSameUser = (a: Me, b: Me) => a.name === b.name && a.homeTenant === b.homeTenant && a.oidc === b.oidc;

/** Shows the login or the app. When a login ends, its dialogs wait out of sight for the same user. */
export function Session() {
  const { token, tenant, expired } = useStore(session);
  const { data, error, refetch } = useQuery({
    queryKey: ['me', token, tenant],
    queryFn: () => api.get<User>('/runnel-api/me'),
    enabled: !!token,
  });
  const me = useMemo(() => data && toMe(data, tenant), [data, tenant]);
  const [last, setLast] = useState<Me>();
  const [isInterrupted, setInterrupted] = useState(false);
  if (expired && last && !isInterrupted) setInterrupted(true);
  if (me && me !== last && !isInterrupted) setLast(me);
  useEffect(() => {
    if (!isInterrupted || !me || !last) return;
    if (!isSameUser(me, last)) discardDialogs();
    else if (me.tenant !== last.tenant && me.managesServer) return setTenant(last.tenant);
    else if (me.tenant !== last.tenant) discardDialogs();
    setInterrupted(false);
  }, [isInterrupted, me, last]);

  const isIn = !!me && !isInterrupted;
  const retry = (
    <Button onClick={() => (tenant ? switchTenant() : refetch())}>{tenant ? 'Back to your own tenant' : 'Try again'}</Button>
  );
  return (
    <MeContext value={last}>
      {!token && <Login expired={expired} />}
      {token && !me && error && (
        <EmptyState icon={CloudOff} title="Runnel could not be opened" action={retry}>
          {error.message}
        </EmptyState>
      )}
      {isIn && <Frame key={`${token} ${tenant}`} />}
      <Activity mode={isIn ? 'visible' : 'hidden'}>
        <Dialogs />
      </Activity>
    </MeContext>
  );
}
