import { Button, Stack, Text, TextInput } from '@mantine/core';
import { Plus, Search, Trash2 } from 'lucide-react';
import { useState } from 'react';
import { api, path, switchTenant, type Tenant, type Tenants, useGet, useMe } from '../api';
import { IconButton } from '../config/form/IconButton';
import { formatBytes, formatCount, FormDialog, Loaded, Page, showDialog } from '../ui';
import { TenantCard } from './TenantCard';
import { TenantDialog } from './TenantDialog';

const mostShown = 50;

function DeleteTenant({ tenant: { name, usage }, onClose }: { tenant: Tenant; onClose: () => void }) {
  const [typed, setTyped] = useState('');
  const queued = usage?.queuedBytes ?? 0;
  // It is forced only past data that the user has been told of.
  const onSubmit = () => api.delete(path`/runnel-api/tenants/${name}`, { query: { force: queued > 0 || !usage } });
  return (
    <FormDialog title={`Delete ${name}?`} action="Delete" disabled={typed !== name} {...{ onSubmit, onClose }}>
      <Text size="sm">
        Its flow, users, plugins, secrets and provenance are deleted for good.
        {queued > 0 && <b> So are {formatBytes(queued)} of queued data.</b>}
        {!usage && <b> So is anything that it has queued.</b>}
      </Text>
      <TextInput
        label="Type its name to confirm"
        data-autofocus
        value={typed}
        onChange={(event) => setTyped(event.target.value)}
      />
    </FormDialog>
  );
}

const edit = (tenant?: Tenant) => showDialog((onClose) => <TenantDialog {...{ tenant, onClose }} />);

export function TenantsPage() {
  const me = useMe();
  const listed = useGet<Tenants>('/runnel-api/tenants', { every: 5000 });
  const [filter, setFilter] = useState('');
  const actions = (
    <>
      {(filter || (listed.data?.tenants.length ?? 0) > 5) && (
        <TextInput
          aria-label="Find a tenant"
          placeholder="Find a tenant"
          leftSection={<Search size={14} />}
          value={filter}
          onChange={(event) => setFilter(event.target.value)}
        />
      )}
      <Button leftSection={<Plus size={14} />} onClick={() => edit()}>
        New tenant
      </Button>
    </>
  );
  return (
    <Page
      title="Tenants"
      description="Each has its own flow, users and plugins, and sees nothing of the others. Enter one to add its users."
      actions={actions}
    >
      <Loaded query={listed}>
        {({ tenants }) => {
          const found = tenants.filter(({ name }) => name.includes(filter.trim().toLowerCase()));
          return (
            <Stack>
              {found.slice(0, mostShown).map((tenant) => {
                const isCurrent = tenant.name === me.tenant;
                const isHome = tenant.name === me.homeTenant;
                return (
                  <TenantCard key={tenant.name} tenant={tenant}>
                    <Button
                      size="xs"
                      variant="default"
                      disabled={isCurrent}
                      onClick={() => switchTenant(isHome ? undefined : tenant.name)}
                    >
                      {isCurrent ? 'You are here' : 'Enter'}
                    </Button>
                    <Button size="xs" variant="default" onClick={() => edit(tenant)}>
                      Quotas and grants
                    </Button>
                    <IconButton
                      label={`Delete ${tenant.name}`}
                      icon={Trash2}
                      disabled={isCurrent || isHome}
                      onClick={() => showDialog((onClose) => <DeleteTenant {...{ tenant, onClose }} />)}
                    />
                  </TenantCard>
                );
              })}
              {(found.length > mostShown || found.length === 0) && (
                <Text size="sm" c="dimmed" ta="center">
                  {found.length > 0
                    ? `${formatCount(found.length - mostShown)} more. Find one by its name.`
                    : 'No tenant has that in its name.'}
                </Text>
              )}
            </Stack>
          );
        }}
      </Loaded>
    </Page>
  );
}
