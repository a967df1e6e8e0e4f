import { queryOptions } from '@tanstack/react-query';
import {
  api,
  componentsOf,
  type FlowBreadcrumbEntity,
  type FlowComponent,
  path,
  type ProcessGroupEntity,
  type ProcessGroupFlowEntity,
  toComponent,
} from '../api';

/** A group, with what is on its canvas. Its processors lack their properties, which are most of a flow's bytes. */
export interface LoadedGroup {
  group: FlowComponent<'group'>;
  components: FlowComponent[];
  /** The way from the root. */
  trail: FlowBreadcrumbEntity[];
}

const trailOf = (crumb?: FlowBreadcrumbEntity): FlowBreadcrumbEntity[] =>
  crumb ? [...trailOf(crumb.parentBreadcrumb), crumb] : [];

export async function loadGroup(id: string): Promise<LoadedGroup> {
  const [{ processGroupFlow }, entity] = await Promise.all([
    api.get<ProcessGroupFlowEntity>(path`/nifi-api/flow/process-groups/${id}`, { query: { uiOnly: true } }),
    api.get<ProcessGroupEntity>(path`/nifi-api/process-groups/${id}`),
  ]);
  return {
    group: toComponent('group', entity),
    components: componentsOf(processGroupFlow.flow),
    trail: trailOf(processGroupFlow.breadcrumb),
  };
}

export const groupQuery = (id: string) =>
  queryOptions({
    queryKey: ['canvas', id],
    queryFn: () => loadGroup(id),
    // A newer version in a registry is no edit, so the stream does not tell of it.
    refetchInterval: 60_000,
    gcTime: 0,
  });
