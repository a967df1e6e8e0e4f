import { Group, Modal, Stack, Text } from '@mantine/core';
import type { ComponentType } from 'react';
import { path, type RevisionDTO, useGet, type VersionControlInformationDTO, type VersionControlInformationEntity } from '../api';
import type { TargetProps } from '../data/targets';
import { Loaded } from '../ui';
import { shortVersion } from './registry';
import { VersionState } from './VersionState';

export interface TrackedProps {
  groupId: string;
  revision?: RevisionDTO;
  info: VersionControlInformationDTO;
  onClose(): void;
}

/** Makes a dialog that first asks the registry how a group stands, and says so. */
export const trackedDialog = (title: string, Body: ComponentType<TrackedProps>) =>
  function TrackedDialog({ target: group, onClose }: TargetProps<'group'>) {
    const query = useGet<VersionControlInformationEntity>(path`/nifi-api/versions/process-groups/${group.id}`);
    return (
      <Modal opened onClose={onClose} size={820} title={`${title}: ${group.name}`}>
        <Loaded query={query}>
          {({ processGroupRevision, versionControlInformation: info }) =>
            info ? (
              <Stack gap="sm">
                <Group gap="xs" wrap="nowrap" align="flex-start">
                  <VersionState state={info.state} />
                  <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
                    Based on {shortVersion(info.version)} of {info.registryName} / {info.bucketName} / {info.flowName}.{' '}
                    {info.stateExplanation}
                  </Text>
                </Group>
                <Body groupId={group.id} revision={processGroupRevision} info={info} onClose={onClose} />
              </Stack>
            ) : (
              <Text size="sm">This group is no longer under version control.</Text>
            )
          }
        </Loaded>
      </Modal>
    );
  };
