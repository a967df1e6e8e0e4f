import { Select } from '@mantine/core';
import { useState } from 'react';
import { FormDialog } from '../../ui';
import { arrivals, type Editor } from '../Editor';
import { moveInto } from '../edits';

export function MoveDialog({ editor, ids, onClose }: { editor: Editor; ids: Set<string>; onClose: () => void }) {
  const { components, trail } = editor.loaded;
  const inner = components
    .filter(({ kind, id }) => kind === 'group' && !ids.has(id))
    .map(({ id, name }) => ({ value: id, label: name }));
  const outer = trail.slice(0, -1).map(({ id, breadcrumb }) => ({ value: id, label: breadcrumb.name }));
  const [target, setTarget] = useState<string | null>(null);
  async function move() {
    if (!target) return;
    await editor.edit(() => moveInto(target, editor.groupId, editor.scene, ids));
    arrivals.set(target, ids);
    editor.open(target);
  }
  return (
    <FormDialog title="Move to another group" action="Move" disabled={!target} isEdited={false} onSubmit={move} onClose={onClose}>
      <Select
        label="Group"
        searchable
        data-autofocus
        selectFirstOptionOnChange
        value={target}
        onChange={setTarget}
        data={[
          { group: 'In this group', items: inner },
          { group: 'Around this group', items: outer },
        ]}
      />
    </FormDialog>
  );
}
