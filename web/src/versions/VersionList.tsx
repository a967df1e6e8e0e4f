import { Badge, Text } from '@mantine/core';
import type { RegisteredFlowSnapshotMetadata as Version } from '../api';
import { type Column, DataTable } from '../data/DataTable';
import { formatTime } from '../data/times';
import { shortVersion } from './registry';

interface Props {
  versions: Version[];
  selected?: string;
  /** The one that the group is based on. */
  current?: string;
  onSelect(version: string): void;
}

export function VersionList({ versions, selected, current, onSelect }: Props) {
  const columns: Column<Version>[] = [
    {
      title: 'Version',
      width: 150,
      value: (v) => v.version,
      show: (v) => (
        <>
          <Text span size="xs" ff="monospace" mr={8}>
            {shortVersion(v.version)}
          </Text>
          {v.version === current && <Badge size="sm">In use</Badge>}
        </>
      ),
    },
    { title: 'Comment', wraps: true, value: (v) => v.comments },
    { title: 'Author', width: 120, value: (v) => v.author },
    { title: 'Time', width: 164, value: (v) => v.timestamp, show: (v) => formatTime(v.timestamp) },
  ];
  return (
    <div className="pane" style={{ maxHeight: '30dvh' }}>
      <DataTable
        label="Versions"
        rows={versions}
        columns={columns}
        keyOf={(v) => v.version}
        selected={selected}
        onSelect={(v) => onSelect(v.version)}
        follow
      />
    </div>
  );
}
