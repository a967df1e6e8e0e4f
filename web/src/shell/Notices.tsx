import { Button, Loader } from '@mantine/core';
import { useEffect } from 'react';
import { api, reachable, refresh, switchTenant, useMe } from '../api';
import { useStore } from '../ui/store';

const retryMillis = 2000;

function Offline() {
  useEffect(() => {
    const timer = setInterval(() => api.get('/runnel-api/me').catch(() => 'still away'), retryMillis);
    return () => {
      clearInterval(timer);
      void refresh();
    };
  }, []);
  return (
    <div className="frame-notice" role="alert">
      <Loader size={12} color="red" />
      Runnel cannot be reached, so what you see may be out of date. Trying again…
    </div>
  );
}

/** What the user must know on every page. */
export function Notices() {
  const me = useMe();
  return (
    <div className="frame-notices">
      {!useStore(reachable) && <Offline />}
      {me.tenant !== me.homeTenant && (
        <div className="frame-notice">
          <span>
            You are working in the tenant <b>{me.tenant}</b>.
          </span>
          <Button size="compact-xs" variant="default" onClick={() => switchTenant()}>
            Back to {me.homeTenant}
          </Button>
        </div>
      )}
    </div>
  );
}
