import { Alert, Checkbox, Textarea } from '@mantine/core';
import { useState } from 'react';
import { api, type FlowComparisonEntity, path, useGet, type VersionControlInformationEntity } from '../api';
import type { TargetProps } from '../data/targets';
import { notify } from '../ui';
import { Differences } from './Differences';
import { shortVersion } from './registry';
import { TrackedDialog, useTracked } from './TrackedDialog';
import { isModified } from './VersionState';

function Changes({ groupId }: { groupId: string }) {
  const query = useGet<FlowComparisonEntity>(path`/nifi-api/process-groups/${groupId}/local-modifications`);
  return <Differences query={query} none="Nothing has changed since that version." />;
}

export function ChangesDialog({ target, onClose }: TargetProps<'group'>) {
  return (
    <TrackedDialog title="Local changes" tracked={useTracked(target)} onClose={onClose}>
      <Changes groupId={target.id} />
    </TrackedDialog>
  );
}

export function CommitDialog({ target, onClose }: TargetProps<'group'>) {
  const tracked = useTracked(target);
  const isBehind = !!tracked.info?.state?.endsWith('STALE');
  const [comments, setComments] = useState('');
  const [forced, setForced] = useState(false);
  async function onSubmit() {
    const committed = await api.post<VersionControlInformationEntity>(path`/nifi-api/versions/process-groups/${target.id}`, {
      processGroupRevision: tracked.revision,
      versionedFlow: { comments, action: isBehind && forced ? 'FORCE_COMMIT' : 'COMMIT' },
    });
    notify(`Committed version ${shortVersion(committed.versionControlInformation?.version)}.`);
  }
  return (
    <TrackedDialog title="Commit" action="Commit" disabled={isBehind && !forced} {...{ tracked, onSubmit, onClose }}>
      <Changes groupId={target.id} />
      <Textarea
        label="Comment"
        placeholder="What changed, and why"
        rows={2}
        autoFocus
        data-autofocus
        value={comments}
        onChange={(event) => setComments(event.target.value)}
      />
      {isBehind && (
        <Alert color="yellow" title="The registry has a newer version">
          Your version would follow it without its changes, which stay in the history alone.
          <Checkbox mt="xs" label="Commit anyway" checked={forced} onChange={(event) => setForced(event.target.checked)} />
        </Alert>
      )}
    </TrackedDialog>
  );
}

export function RevertDialog({ target, onClose }: TargetProps<'group'>) {
  const tracked = useTracked(target);
  const { revision, info } = tracked;
  async function onSubmit() {
    await api.post(path`/nifi-api/versions/revert-requests/process-groups/${target.id}`, {
      processGroupRevision: revision,
      versionControlInformation: info,
    });
    notify(`Reverted to version ${shortVersion(info?.version)}.`);
  }
  return (
    <TrackedDialog
      title="Revert"
      action="Revert"
      destructive
      disabled={!isModified(info?.state)}
      aside="These changes will be lost. Queued data and secrets stay."
      {...{ tracked, onSubmit, onClose }}
    >
      <Changes groupId={target.id} />
    </TrackedDialog>
  );
}
