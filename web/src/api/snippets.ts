import { api } from './client';
import { type FlowComponent, kinds } from './components';
import type { RevisionDTO, SnippetEntity } from './types';

/** Names a selection at its revisions, so that it can be copied, moved, deleted or made a template. */
export async function createSnippet(groupId: string, selection: readonly FlowComponent[]): Promise<string> {
  const fields: Record<string, Record<string, RevisionDTO | undefined>> = {};
  for (const { kind, id, entity } of selection) (fields[kinds[kind].field] ??= {})[id] = entity.revision;
  const { snippet } = await api.post<SnippetEntity>('/nifi-api/snippets', { snippet: { parentGroupId: groupId, ...fields } });
  return snippet?.id ?? '';
}
