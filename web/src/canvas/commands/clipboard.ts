import { ClipboardPaste, Copy, CopyPlus, Scissors } from 'lucide-react';
import type { FlowComponent } from '../../api';
import { session } from '../../api/session';
import { notify, plural } from '../../ui';
import type { Editor } from '../Editor';
import { checkMovable, copy, idsOf, loadScene, moveInto } from '../edits';
import { centreOf, type Point, type Rect } from '../layout/geometry';
import { freeCorner, sceneBounds } from '../layout/scene';
import { type Command, hasBoxes } from './command';

interface Copied {
  groupId: string;
  ids: Set<string>;
  bounds: Rect;
  /** They stay where they are until a paste moves them. */
  isCut?: boolean;
}

let clipboard: Copied | undefined;
session.subscribe(() => (clipboard = undefined));

const copiedOf = (selection: FlowComponent[], { groupId, scene }: Editor): Copied => ({
  groupId,
  ids: idsOf(selection),
  bounds: sceneBounds(scene, idsOf(selection)),
});

async function pasteCut({ groupId, ids }: Copied, editor: Editor, near: Point) {
  await editor.edit(async () => moveInto(editor.groupId, groupId, await loadScene(groupId), ids, near));
  clipboard = undefined;
  editor.show(ids);
}

async function paste(copied: Copied, editor: Editor, near: Point) {
  if (copied.isCut) return pasteCut(copied, editor, near);
  const corner = freeCorner(editor.scene, near, copied.bounds);
  await editor.edit(async () => editor.select(await copy(copied, editor.groupId, corner)));
  editor.camera.reveal({ ...copied.bounds, ...corner });
}

export const clipboardCommands: Command[] = [
  {
    label: 'Cut',
    icon: Scissors,
    role: 'editor',
    keys: ['mod+X'],
    applies: hasBoxes,
    run(selection, editor) {
      checkMovable(editor.scene, idsOf(selection));
      clipboard = { ...copiedOf(selection, editor), isCut: true };
      notify(`Paste to move ${plural(selection.length, 'component')}.`);
    },
  },
  {
    label: 'Copy',
    icon: Copy,
    role: 'editor',
    keys: ['mod+C'],
    applies: hasBoxes,
    run: (selection, editor) => (clipboard = copiedOf(selection, editor)),
  },
  {
    label: 'Paste',
    icon: ClipboardPaste,
    role: 'editor',
    keys: ['mod+V'],
    ignoresSelection: true,
    applies: () => !!clipboard,
    run: (_, editor, at) => clipboard && paste(clipboard, editor, at ?? centreOf(editor.camera.visible)),
  },
  {
    label: 'Duplicate',
    icon: CopyPlus,
    role: 'editor',
    keys: ['mod+D'],
    applies: hasBoxes,
    run(selection, editor) {
      const copied = copiedOf(selection, editor);
      return paste(copied, editor, centreOf(copied.bounds));
    },
  },
];
