import { Text } from '@mantine/core';
import { useState } from 'react';
import { api, path, useMe } from '../api';
import type { TargetProps } from '../data/targets';
import { Loaded, notify } from '../ui';
import { Differences } from './Differences';
import { shortVersion, type StoredFlow, useComparison, useVersions } from './registry';
import { TrackedDialog, useTracked } from './TrackedDialog';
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

export function VersionsDialog({ target, onClose }: TargetProps<'group'>) {
  const mayChange = useMe().can('editor');
  const tracked = useTracked(target);
  const { revision, info } = tracked;
  const { query, versions } = useVersions(info ?? {});
  const [chosen, setChosen] = useState<string>();
  const version = chosen ?? versions[0]?.version;
  const isOther = version !== info?.version;
  const from = isOther ? info?.version : versions[versions.findIndex((one) => one.version === version) + 1]?.version;
  async function onSubmit() {
    await api.post(path`/nifi-api/versions/update-requests/process-groups/${target.id}`, {
      processGroupRevision: revision,
      versionControlInformation: { ...info, version },
    });
    notify(`Changed to version ${shortVersion(version)}.`);
  }
  return (
    <TrackedDialog
      title="Versions"
      action={mayChange ? 'Change version' : undefined}
      disabled={!version || !isOther || isModified(info?.state)}
      isEdited={false}
      aside={
        mayChange && (isModified(info?.state) ? 'Commit or revert the local changes first.' : 'Queued data and secrets stay.')
      }
      {...{ tracked, onSubmit, onClose }}
    >
      <Loaded query={query}>
        {() => <VersionList versions={versions} selected={version} current={info?.version} onSelect={setChosen} />}
      </Loaded>
      {info && from && version && <Comparison flow={info} from={from} to={version} />}
    </TrackedDialog>
  );
}
