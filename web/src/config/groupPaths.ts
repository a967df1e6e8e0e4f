import { type ProcessGroupEntity, type ProcessGroupsEntity, useGet } from '../api';

/** Gives each group's path by its id, the root's first. */
export function useGroupPaths() {
  const root = useGet<ProcessGroupEntity>('/nifi-api/process-groups/root').data;
  const below = useGet<ProcessGroupsEntity>('/nifi-api/process-groups/root/process-groups', {
    query: { includeDescendantGroups: true },
  });
  const children = Map.groupBy(below.data?.processGroups ?? [], (group) => group.component?.parentGroupId);
  const paths = new Map<string, string>();
  function add({ id = '', component }: ProcessGroupEntity, prefix: string) {
    const own = prefix + (component?.name ?? '');
    paths.set(id, own);
    for (const child of children.get(id) ?? []) add(child, id === root?.id ? '' : `${own} / `);
  }
  if (root) add(root, '');
  return paths;
}
