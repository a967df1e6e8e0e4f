import { Button, Group, Modal, Stack, Textarea, TextInput } from '@mantine/core';
import { api, path, useChange } from '../api';
import { fieldsOf } from '../data/forms';
import type { TargetProps } from '../data/targets';

import { ShelfPicker, useShelf } from './ShelfPicker';

export default function StartDialog({ target: group, onClose }: TargetProps<'group'>) {
  const picker = useShelf();
  const start = useChange(
    (fields: Record<string, string>) =>
      api.post(path`/nifi-api/versions/process-groups/${group.id}`, {
        processGroupRevision: group.entity.revision,
        versionedFlow: { ...picker.shelf, ...fields },
      }),
    {
      onSuccess: onClose,
    },
  );
  return (
    <Modal opened onClose={onClose} title="Start version control" size="lg">
      <form onSubmit={(event) => start.mutate(fieldsOf(event))}>
        <Stack gap="sm">
          <ShelfPicker {...picker} />
          <TextInput name="flowName" label="Flow name" defaultValue={group.name} required data-autofocus />
          <Textarea name="description" label="Description" rows={2} />
          <Textarea
            name="comments"
            label="Comment"
            description="About this first version. Secrets are left out of it."
            rows={2}
          />
          <Group justify="flex-end" mt="xs">
            <Button variant="default" onClick={onClose}>
              Cancel
            </Button>
            <Button type="submit" disabled={!picker.shelf.bucketId} loading={start.isPending}>
              Start
            </Button>
          </Group>
        </Stack>
      </form>
    </Modal>
  );
}
