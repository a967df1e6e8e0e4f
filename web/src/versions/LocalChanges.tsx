import { Alert, Button, Checkbox, Group, Stack, Text, Textarea } from '@mantine/core';
import { useState } from 'react';
import { api, type FlowComparisonEntity, path, useChange, useGet, type VersionControlInformationEntity } from '../api';
import { fieldsOf } from '../data/forms';
import { notify } from '../ui';
import { Differences } from './Differences';
import { shortVersion } from './registry';
import { trackedDialog, type TrackedProps } from './TrackedDialog';
import { isModified } from './VersionState';

function Changes({ groupId }: TrackedProps) {
  const query = useGet<FlowComparisonEntity>(path`/nifi-api/process-groups/${groupId}/local-modifications`);
  return <Differences query={query} none="Nothing has changed since that version." />;
}

function Commit(props: TrackedProps) {
  const { groupId, revision, info, onClose } = props;
  const isBehind = !!info.state?.endsWith('STALE');
  const [forced, setForced] = useState(false);
  const commit = useChange(
    ({ comments }: Record<string, string>) =>
      api.post<VersionControlInformationEntity>(path`/nifi-api/versions/process-groups/${groupId}`, {
        processGroupRevision: revision,
        versionedFlow: { comments, action: isBehind && forced ? 'FORCE_COMMIT' : 'COMMIT' },
      }),
    {
      onSuccess({ versionControlInformation }) {
        notify(`Committed version ${shortVersion(versionControlInformation?.version)}.`);
        onClose();
      },
    },
  );
  return (
    <form onSubmit={(event) => commit.mutate(fieldsOf(event))}>
      <Stack gap="sm">
        <Changes {...props} />
        <Textarea name="comments" label="Comment" placeholder="What changed, and why" rows={2} autoFocus />
        {isBehind && (
          <Alert color="yellow" title="The registry has a newer version">
            Your version would follow it without its changes, which stay in the history alone.
            <Checkbox mt="xs" label="Commit anyway" checked={forced} onChange={(event) => setForced(event.target.checked)} />
          </Alert>
        )}
        <Group justify="flex-end">
          <Button variant="default" onClick={onClose}>
            Cancel
          </Button>
          <Button type="submit" disabled={isBehind && !forced} loading={commit.isPending}>
            Commit
          </Button>
        </Group>
      </Stack>
    </form>
  );
}

function Revert(props: TrackedProps) {
  const { groupId, revision, info, onClose } = props;
  const revert = useChange(
    () =>
      api.post(path`/nifi-api/versions/revert-requests/process-groups/${groupId}`, {
        processGroupRevision: revision,
        versionControlInformation: info,
      }),
    {
      onSuccess() {
        notify(`Reverted to version ${shortVersion(info.version)}.`);
        onClose();
      },
    },
  );
  return (
    <>
      <Changes {...props} />
      <Group justify="flex-end">
        <Text size="sm" c="dimmed" mr="auto">
          These changes will be lost. Queued data and secrets stay.
        </Text>
        <Button variant="default" onClick={onClose}>
          Cancel
        </Button>
        <Button color="red" disabled={!isModified(info.state)} loading={revert.isPending} onClick={() => revert.mutate()}>
          Revert
        </Button>
      </Group>
    </>
  );
}

export const ChangesDialog = trackedDialog('Local changes', Changes);
export const CommitDialog = trackedDialog('Commit', Commit);
export const RevertDialog = trackedDialog('Revert', Revert);
