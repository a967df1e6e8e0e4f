import { Group, Text } from '@mantine/core';
import { path, useGet, type VersionControlInformationEntity } from '../api';
import type { TargetProps } from '../data/targets';
import { FormDialog, type FormDialogProps, Loaded } from '../ui';
import { shortVersion } from './registry';
import { VersionState } from './VersionState';

/** Asks the registry how a group stands. */
export function useTracked(group: TargetProps<'group'>['target']) {
  const query = useGet<VersionControlInformationEntity>(path`/nifi-api/versions/process-groups/${group.id}`);
  return { group, query, revision: query.data?.processGroupRevision, info: query.data?.versionControlInformation };
}

interface Props extends FormDialogProps {
  title: string;
  tracked: ReturnType<typeof useTracked>;
}

/** A form that first says how its group stands. */
export function TrackedDialog({ tracked: { group, query, info }, title, disabled, children, ...form }: Props) {
  return (
    <FormDialog {...form} size={820} title={`${title}: ${group.name}`} disabled={disabled || !info}>
      <Loaded query={query}>
        {() =>
          info ? (
            <>
              <Group gap="xs" wrap="nowrap" align="flex-start">
                <VersionState state={info.state} />
                <Text size="sm" c="dimmed" style={{ overflowWrap: 'anywhere' }}>
                  Based on {shortVersion(info.version)} of {info.registryName} / {info.bucketName} / {info.flowName}.{' '}
                  {info.stateExplanation}
                </Text>
              </Group>
              {children}
            </>
          ) : (
            <Text size="sm">This group is no longer under version control.</Text>
          )
        }
      </Loaded>
    </FormDialog>
  );
}
