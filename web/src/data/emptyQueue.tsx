import { api, type DropRequestEntity, type FlowComponent, path, type ProcessGroupEntity, pathOf, refresh } from '../api';
import { confirm, formatBytes, notify, plural } from '../ui';

/** Asks, with what is queued now, and then drops all that is in a connection or a group. */
export async function emptyQueue(target: FlowComponent<'connection' | 'group'>) {
  const queued = (await api.get<ProcessGroupEntity>(pathOf(target))).status?.aggregateSnapshot;
  if (!queued?.flowFilesQueued) return notify('Nothing is queued.');
  const isGroup = target.kind === 'group';
  const agreed = await confirm({
    title: isGroup ? 'Empty all queues?' : 'Empty the queue?',
    action: 'Empty',
    message: (
      <>
        This drops {plural(queued.flowFilesQueued, 'FlowFile')} ({formatBytes(queued.bytesQueued)}) from <b>{target.name}</b>
        {isGroup && ' and the groups inside it'}, and any that arrive meanwhile. It cannot be undone.
      </>
    ),
  });
  if (!agreed) return;
  const { dropRequest } = await api.post<DropRequestEntity>(
    isGroup
      ? path`/nifi-api/process-groups/${target.id}/empty-all-connections-requests`
      : path`/nifi-api/flowfile-queues/${target.id}/drop-requests`,
  );
  notify(`Dropped ${plural(dropRequest.droppedCount, 'FlowFile')} (${formatBytes(dropRequest.droppedSize)}).`);
  await refresh();
}
