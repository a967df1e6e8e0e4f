import { Textarea, TextInput } from '@mantine/core';
import { api, path } from '../api';
import type { TargetProps } from '../data/targets';
import { FormDialog } from '../ui';
import { ShelfPicker, useShelf } from './ShelfPicker';

export default function StartDialog({ target: group, onClose }: TargetProps<'group'>) {
  const picker = useShelf();
  const start = (fields: Record<string, string>) =>
    api.post(path`/nifi-api/versions/process-groups/${group.id}`, {
      processGroupRevision: group.entity.revision,
      versionedFlow: { ...picker.shelf, ...fields },
    });
  return (
    <FormDialog
      title="Start version control"
      size={620}
      action="Start"
      disabled={!picker.shelf.bucketId}
      onSubmit={start}
      onClose={onClose}
    >
      <ShelfPicker {...picker} />
      <TextInput name="flowName" label="Flow name" defaultValue={group.name} required data-autofocus />
      <Textarea name="description" label="Description" rows={2} />
      <Textarea name="comments" label="Comment" description="About this first version. Secrets are left out of it." rows={2} />
    </FormDialog>
  );
}
