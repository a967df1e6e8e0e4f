import { Alert, Checkbox, Text } from '@mantine/core';
import { useState } from 'react';
import { api, type Plugin, type Plugins, type ProcessorTypesEntity, useGet, useMe } from '../api';
import { GrantsInput, useGrants } from '../tenants/Grants';
import { formatBytes, FormDialog, plural } from '../ui';
import { adopt, countElsewhere, versionPath } from './versions';

const wishes: Record<string, string> = { connect: 'make HTTP requests', env: "read the server's environment variables" };

/** What a version brings and asks for, and what it is allowed. */
export function Review({ plugin, isNew, onClose }: { plugin: Plugin; isNew?: boolean; onClose: () => void }) {
  const me = useMe();
  const isAdmin = me.can('admin');
  const grants = useGrants(plugin.grants, plugin.needs);
  const [moves, setMoves] = useState(false);
  const elsewhere = countElsewhere(plugin, useGet<Plugins>('/runnel-api/plugins').data?.plugins ?? []);
  const types = useGet<ProcessorTypesEntity>('/nifi-api/flow/processor-types', { query: { bundleArtifactFilter: plugin.name } })
    .data?.processorTypes;
  const changesGrants = grants.all.toSorted().join('\n') !== plugin.grants.toSorted().join('\n');
  async function onSubmit() {
    if (changesGrants) await api.put(`${versionPath(plugin)}/grants`, { grants: grants.all });
    if (moves) await adopt(plugin);
  }
  return (
    <FormDialog
      title={`${plugin.name} ${plugin.version}`}
      size={620}
      action={changesGrants || moves ? 'Apply' : undefined}
      aside={changesGrants && plugin.usedBy.length > 0 && 'Its running processors restart.'}
      {...{ onSubmit, onClose }}
    >
      {isNew && (
        <Alert p="xs" role="status">
          It is installed. Add its processors to the canvas like any other.
        </Alert>
      )}
      {plugin.processors.map((type) => (
        <div key={type} className="users-text">
          <Text fw={600}>{type}</Text>
          <Text size="sm">{types?.find((t) => t.type === type && t.bundle?.version === plugin.version)?.description}</Text>
        </div>
      ))}
      <Text size="xs" c="dimmed" className="users-text">
        {formatBytes(plugin.size)}, SHA-256 {plugin.digest}
      </Text>
      <div>
        <Text fw={600}>Grants</Text>
        <Text size="sm">
          {plugin.needs.length > 0
            ? `It asks to ${plugin.needs.map((kind) => wishes[kind] ?? kind).join(' and to ')}. It reaches only what ${isAdmin ? 'you allow here' : 'an admin allows'}, and never more than its tenant.`
            : 'It asks for none. It sees only the FlowFiles that it is given, and cannot reach files, the network or the environment.'}
        </Text>
      </div>
      {plugin.needs.length > 0 && <GrantsInput grants={grants} asked={plugin.asks} readOnly={!isAdmin} />}
      {isNew && elsewhere > 0 && (
        <Checkbox
          label={`Move ${plural(elsewhere, 'processor')} to this version`}
          description="They keep running, with their state and queues. You can roll back on the Plugins page."
          checked={moves}
          onChange={(event) => setMoves(event.target.checked)}
        />
      )}
    </FormDialog>
  );
}
