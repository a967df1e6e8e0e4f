import { Alert, Group, NativeSelect } from '@mantine/core';
import { useState } from 'react';
import {
  type FlowRegistryBranchesEntity,
  type FlowRegistryBucketsEntity,
  type FlowRegistryClientsEntity,
  path,
  useGet,
} from '../api';
import type { Shelf } from './registry';

const pick = <T extends string | undefined>(options: T[], ...wanted: (string | null | undefined)[]) =>
  wanted.map((name) => options.find((option) => option === name)).find(Boolean) ?? options[0];

/** Holds a choice of registry, branch and bucket. What is not chosen is the default or the first. */
export function useShelf() {
  const [chosen, choose] = useState<Shelf>({});
  const registriesQuery = useGet<FlowRegistryClientsEntity>('/nifi-api/flow/registries');
  const registries = registriesQuery.data?.registries ?? [];
  const registryId = pick(
    registries.map(({ id }) => id),
    chosen.registryId,
  );
  const registry = registries.find(({ id }) => id === registryId);

  const branchesQuery = useGet<FlowRegistryBranchesEntity>(
    registryId ? path`/nifi-api/flow/registries/${registryId}/branches` : undefined,
  );
  const usual = registry?.component?.properties['Default Branch'] ?? 'main';
  const branches = [...new Set([usual, ...(branchesQuery.data?.branches.map(({ branch }) => branch.name) ?? [])])];
  const branch = pick(branches, chosen.branch);

  const bucketsQuery = useGet<FlowRegistryBucketsEntity>(
    registryId && branchesQuery.isSuccess ? path`/nifi-api/flow/registries/${registryId}/buckets` : undefined,
    { query: { branch } },
  );
  const buckets = bucketsQuery.data?.buckets.map(({ id }) => id) ?? [];
  const shelf: Shelf = { registryId, branch, bucketId: pick(buckets, chosen.bucketId, 'default') };
  const error = registriesQuery.error ?? branchesQuery.error ?? bucketsQuery.error;
  return {
    shelf,
    choose,
    registry,
    registries,
    branches,
    buckets,
    error,
  };
}

export function ShelfPicker({ shelf, choose, registries, branches, buckets, error }: ReturnType<typeof useShelf>) {
  return (
    <>
      <Group gap="xs" grow>
        <NativeSelect
          label="Registry"
          data={registries.map(({ id = '', component }) => ({ value: id, label: component?.name ?? id }))}
          value={shelf.registryId ?? ''}
          onChange={(event) => choose({ registryId: event.target.value })}
        />
        {branches.length > 1 && (
          <NativeSelect
            label="Branch"
            data={branches}
            value={shelf.branch}
            onChange={(event) => choose({ ...shelf, branch: event.target.value })}
          />
        )}
        <NativeSelect
          label="Bucket"
          data={buckets}
          disabled={buckets.length === 0}
          value={shelf.bucketId ?? ''}
          onChange={(event) => choose({ ...shelf, bucketId: event.target.value })}
        />
      </Group>
      {error && <Alert color="red">{error.message}</Alert>}
    </>
  );
}
