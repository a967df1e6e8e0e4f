import { FolderInput, Group, Network, Slash, Spline, Trash2, Waypoints } from 'lucide-react';
import { type FlowComponent, only } from '../../api';
import { notify, plural, showDialog } from '../../ui';
import { connect } from '../connect';
import { ConnectDialog } from '../dialogs/ConnectDialog';
import { MoveDialog } from '../dialogs/MoveDialog';
import { NameDialog } from '../dialogs/NameDialog';
import { checkMovable, createGroup, idsOf, moveInto, remove } from '../edits';
import { allOrNothing } from '../history';
import { around, centreOf } from '../layout/geometry';
import { sceneBounds, snapped } from '../layout/scene';
import { sizes } from '../layout/sizes';
import { canSend } from '../state';
import { type Command, hasBoxes } from './command';

export const arrange: Command = {
  label: 'Arrange',
  icon: Network,
  role: 'editor',
  keys: ['shift+L'],
  applies: (selection, { loaded }) =>
    (selection.length ? selection : loaded.components).filter(({ kind }) => kind !== 'connection' && kind !== 'label').length > 1,
  async run(selection, editor) {
    const ids = selection.length ? idsOf(selection) : undefined;
    void editor.place((await import('../layout/arrange')).arrange(editor.scene, ids));
    editor.camera.fit(sceneBounds(editor.scene, ids));
  },
};

export const connecting: Command[] = [
  {
    label: 'Connect to…',
    icon: Spline,
    role: 'editor',
    keys: ['C'],
    applies: (selection) => selection.length === 1 && selection.every(canSend),
    run: ([from]: [FlowComponent], editor) => connect(editor, from),
  },
  {
    label: 'Change destination…',
    icon: Waypoints,
    role: 'editor',
    applies: (selection, { scene }) => scene.wires.has(only(selection, 'connection')?.id ?? ''),
    run([{ id }]: [FlowComponent], editor) {
      const wire = editor.scene.wires.get(id);
      if (wire)
        showDialog((onClose) => (
          <ConnectDialog editor={editor} from={wire.from.component} existing={wire.component} onClose={onClose} />
        ));
    },
  },
  {
    label: 'Straighten',
    icon: Slash,
    role: 'editor',
    applies: (selection) =>
      !hasBoxes(selection) && selection.some((one) => one.kind === 'connection' && one.entity.bends.length > 0),
    run: (selection, editor) =>
      void editor.place(Object.fromEntries(selection.map(({ id }) => [id, { bends: [], labelIndex: 0 }]))),
  },
];

export const editing: Command[] = [
  {
    label: 'Group…',
    icon: Group,
    role: 'editor',
    keys: ['mod+G'],
    applies: hasBoxes,
    run(selection, editor) {
      const ids = idsOf(selection);
      checkMovable(editor.scene, ids);
      const position = snapped(around(centreOf(sceneBounds(editor.scene, ids)), sizes.group));
      const group = (name: string) =>
        editor.edit(() =>
          allOrNothing(async () => {
            const id = await createGroup(editor.loaded, { name, position });
            await moveInto(id, editor.groupId, editor.scene, ids);
            editor.select([id]);
          }),
        );
      showDialog((onClose) => <NameDialog title="Move into a new group" action="Group" onSubmit={group} onClose={onClose} />);
    },
  },
  {
    label: 'Move to…',
    icon: FolderInput,
    role: 'editor',
    applies: (selection, { loaded }) =>
      hasBoxes(selection) &&
      (loaded.trail.length > 1 || loaded.components.some((one) => one.kind === 'group' && !selection.includes(one))),
    run(selection, editor) {
      checkMovable(editor.scene, idsOf(selection));
      showDialog((onClose) => <MoveDialog editor={editor} ids={idsOf(selection)} onClose={onClose} />);
    },
  },
  arrange,
  {
    label: 'Delete',
    icon: Trash2,
    role: 'editor',
    keys: ['Delete', 'Backspace'],
    applies: (selection) => selection.length > 0,
    async run(selection, editor) {
      await editor.edit(() => remove(editor.groupId, editor.scene, selection));
      editor.select([]);
      if (selection.length > 1 || only(selection, 'group'))
        notify(`Deleted ${plural(selection.length, 'component')}. Undo brings back what you delete.`);
    },
  },
];
