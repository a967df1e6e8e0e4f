import { Button, Group, Text } from '@mantine/core';
import { useState } from 'react';
import { api, path, useChange, useMe } from '../api';
import { Loaded, notify } from '../ui';
import { Differences } from './Differences';
import { shortVersion, type StoredFlow, useComparison, useVersions } from './registry';
import { trackedDialog, type TrackedProps } from './TrackedDialog';
import { VersionList } from './VersionList';
import { isModified } from './VersionState';

export function Comparison({ flow, from, to }: { flow: StoredFlow; from: string; to: string }) {
  return (
    <>
      <Text size="sm" fw={600}>
        From {shortVersion(from)} to {shortVersion(to)}
      </Text>
      <Differences query={useComparison(flow, from, to)} none="The two versions are the same." />
    </>
  );
}

function ChangeVersion({ groupId, revision, info, onClose }: TrackedProps) {
  const me = useMe();
  const { query, versions } = useVersions(info);
  const [chosen, setChosen] = useState<string>();
  const version = chosen ?? versions[0]?.version;
  const isOther = version !== info.version;
  const from = isOther ? info.version : versions[versions.findIndex((one) => one.version === version) + 1]?.version;
  const change = useChange(
    () =>
      api.post(path`/nifi-api/versions/update-requests/process-groups/${groupId}`, {
        processGroupRevision: revision,
        versionControlInformation: { ...info, version },
      }),
    {
      onSuccess() {
        notify(`Changed to version ${shortVersion(version)}.`);
        onClose();
      },
    },
  );
  return (
    <Loaded query={query}>
      {() => (
        <>
          <VersionList versions={versions} selected={version} current={info.version} onSelect={setChosen} />
          {from && version && <Comparison flow={info} from={from} to={version} />}
          {me.can('editor') && (
            <Group justify="flex-end">
              <Text size="sm" c="dimmed" mr="auto">
                {isModified(info.state) ? 'Commit or revert the local changes first.' : 'Queued data and secrets stay.'}
              </Text>
              <Button variant="default" onClick={onClose}>
                Cancel
              </Button>
              <Button
                disabled={!version || !isOther || isModified(info.state)}
                loading={change.isPending}
                onClick={() => change.mutate()}
              >
                Change version
              </Button>
            </Group>
          )}
        </>
      )}
    </Loaded>
  );
}

export const VersionsDialog = trackedDialog('Versions', ChangeVersion);
