import {
  type FlowComparisonEntity,
  path,
  useGet,
  type VersionedFlowSnapshotMetadataSetEntity,
  type VersionedFlowsEntity,
} from '../api';

export interface Shelf {
  registryId?: string;
  branch?: string;
  bucketId?: string;
}

export interface StoredFlow extends Shelf {
  flowId?: string;
}

/** A version is a commit's hash. */
export const shortVersion = (version = '') => version.slice(0, 7);

export const useFlows = ({ registryId, branch, bucketId }: Shelf) =>
  useGet<VersionedFlowsEntity>(
    registryId && bucketId ? path`/nifi-api/flow/registries/${registryId}/buckets/${bucketId}/flows` : undefined,
    { query: { branch } },
  );

export function useVersions({ registryId = '', branch, bucketId = '', flowId }: StoredFlow) {
  const query = useGet<VersionedFlowSnapshotMetadataSetEntity>(
    flowId ? path`/nifi-api/flow/registries/${registryId}/buckets/${bucketId}/flows/${flowId}/versions` : undefined,
    { query: { branch } },
  );
  return { query, versions: query.data?.versionedFlowSnapshotMetadataSet.map((one) => one.versionedFlowSnapshotMetadata) ?? [] };
}

export function useComparison(
  { registryId = '', branch = '', bucketId = '', flowId = '' }: StoredFlow,
  from: string,
  to: string,
) {
  return useGet<FlowComparisonEntity>(
    path`/nifi-api/flow/registries/${registryId}/branches/${branch}/buckets/${bucketId}/flows/${flowId}/${from}/diff/branches/${branch}/buckets/${bucketId}/flows/${flowId}/${to}`,
  );
}
