import { Box, Group, NativeSelect, NumberInput, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useState } from 'react';
import { api, path, type Quotas, type Tenant } from '../api';
import { inputWrapperOrder } from '../config/form/fields';
import { FormDialog } from '../ui';
import { grantKinds, GrantsInput, useGrants } from './Grants';
import { bytesOf, exactSize, sizeUnits } from './sizes';

interface QuotaProps {
  label: string;
  description: string;
  placeholder: string;
  saved?: number;
  /** The server takes 0 as the quota's default. */
  onChange(value: number): void;
}

const numeric = { allowNegative: false, hideControls: true, inputWrapperOrder };

const defaults = { queuedBytes: '10 GB', pluginMemory: '1 GB', cpuShare: '100', components: '10,000' };
const defaultsInMain = { ...defaults, queuedBytes: 'No limit', pluginMemory: 'No limit', components: '100,000' };

function Count({ saved, onChange, ...input }: QuotaProps) {
  return (
    <NumberInput
      {...input}
      {...numeric}
      allowDecimal={false}
      defaultValue={saved || ''}
      onChange={(value) => onChange(Number(value))}
    />
  );
}

function Size({ saved = 0, onChange, ...input }: QuotaProps) {
  const [size, setSize] = useState(exactSize(saved));
  function change(next: typeof size) {
    setSize(next);
    onChange(bytesOf(next.amount, next.unit));
  }
  return (
    <NumberInput
      {...input}
      {...numeric}
      defaultValue={size.amount || ''}
      onChange={(amount) => change({ ...size, amount: Number(amount) || 0 })}
      inputContainer={(amount) => (
        <Group gap={6} wrap="nowrap" align="flex-start">
          <Box flex={1}>{amount}</Box>
          <NativeSelect
            aria-label={`Unit of ${input.label.toLowerCase()}`}
            data={sizeUnits(size.unit)}
            value={size.unit}
            onChange={(event) => change({ ...size, unit: event.target.value })}
          />
        </Group>
      )}
    />
  );
}

export function TenantDialog({ tenant, onClose }: { tenant?: Tenant; onClose: () => void }) {
  const [name, setName] = useState('');
  const [quotas, setQuotas] = useState<Quotas>({});
  const grants = useGrants(tenant?.grants ?? [], Object.keys(grantKinds));
  const changesGrants = grants.all.toSorted().join('\n') !== grants.initial.toSorted().join('\n');
  const quota = (key: keyof Quotas) => ({
    saved: tenant?.quotas[key],
    placeholder: `${(tenant?.name === 'main' ? defaultsInMain : defaults)[key]} by default`,
    onChange: (value: number) => setQuotas({ ...quotas, [key]: value }),
  });

  async function onSubmit() {
    if (!tenant) return api.post('/runnel-api/tenants', { name: name.trim(), grants: grants.all, quotas });
    const at = path`/runnel-api/tenants/${tenant.name}`;
    // Tenants have no revisions, and the whole list would bring back a grant that someone has just taken away.
    const latest = await api.get<Tenant>(at);
    const kept = latest.grants.filter((grant) => grants.all.includes(grant) || !grants.initial.includes(grant));
    const given = grants.all.filter((grant) => !grants.initial.includes(grant));
    return api.put(at, { quotas, grants: changesGrants ? [...new Set([...kept, ...given])] : undefined });
  }

  return (
    <FormDialog
      title={tenant ? `Tenant ${tenant.name}` : 'New tenant'}
      size={640}
      action={tenant ? 'Apply' : 'Create'}
      disabled={!tenant && !name.trim()}
      aside={tenant && changesGrants && "A change of grants restarts the tenant's flow."}
      {...{ onSubmit, onClose }}
    >
      {!tenant && (
        <TextInput
          label="Name"
          description="Lower-case letters, digits, - and _."
          data-autofocus
          {...{ inputWrapperOrder }}
          value={name}
          onChange={(event) => setName(event.target.value)}
        />
      )}
      <SimpleGrid cols={2}>
        <Size label="Queued data" description="Its sources pause at this much." {...quota('queuedBytes')} />
        <Size label="Plugin memory" description="For all of its plugins together." {...quota('pluginMemory')} />
        <Count label="CPU share" description="Its weight against other busy tenants." {...quota('cpuShare')} />
        <Count label="Components" description="Processors, connections and the rest." {...quota('components')} />
      </SimpleGrid>
      <div>
        <Text fw={600}>Grants</Text>
        <Text size="xs" c="dimmed">
          {tenant?.name === 'main'
            ? "Built-in processors here have all the files, network and commands of the server's user."
            : 'Its flow reaches nothing outside but these.'}
        </Text>
      </div>
      <GrantsInput grants={grants} />
    </FormDialog>
  );
}
