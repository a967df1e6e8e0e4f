import { Folder, Funnel, LogIn, LogOut, type LucideIcon, StickyNote } from 'lucide-react';
import { type DocumentedTypeDTO, kinds, type Role, shortType } from '../api';
import { features } from '../shell/features';
import { showDialog } from '../ui';
import { placeFor } from './commands/features';
import { NameDialog } from './dialogs/NameDialog';
import type { Editor } from './Editor';
import { create, createGroup } from './edits';
import { showImportDialog } from './importing';
import { around, centreOf, type Point } from './layout/geometry';
import { freeCorner, snapped } from './layout/scene';
import { sizes } from './layout/sizes';

/** Adds something where it was dropped or, given no point, where there is room. */
export type Add = (editor: Editor, at?: Point) => unknown;

async function addBox(editor: Editor, kind: keyof typeof sizes, at: Point | undefined, component: object) {
  const { scene, camera, selection } = editor;
  // Below what is selected, so that a chain grows from the top down.
  const near = (selection.length === 1 && scene.boxes.get(selection[0]?.id ?? '')?.rect) || camera.visible;
  const position = at ? snapped(around(at, sizes[kind])) : freeCorner(scene, centreOf(near), sizes[kind]);
  const placed = { ...component, position };
  await editor.edit(async () => {
    editor.awaitsFocus = await (kind === 'group' ? createGroup(editor.loaded, placed) : create(editor.groupId, kind, placed));
    editor.select([editor.awaitsFocus]);
  });
  if (!at) camera.reveal({ ...position, ...sizes[kind] });
}

export const addProcessor =
  ({ type, bundle }: DocumentedTypeDTO): Add =>
  (editor, at) =>
    addBox(editor, 'processor', at, { type, bundle, name: shortType(type) });

const addNamed =
  (kind: 'group' | 'input' | 'output'): Add =>
  (editor, at) =>
    showDialog((onClose) => (
      <NameDialog
        title={`New ${kinds[kind].noun.toLowerCase()}`}
        action="Add"
        onSubmit={(name) => addBox(editor, kind, at, { name })}
        onClose={onClose}
      />
    ));

export const additions: { label: string; icon: LucideIcon; role: Role; add: Add }[] = [
  { label: 'Group', icon: Folder, role: 'editor', add: addNamed('group') },
  { label: 'Input port', icon: LogIn, role: 'editor', add: addNamed('input') },
  { label: 'Output port', icon: LogOut, role: 'editor', add: addNamed('output') },
  { label: 'Funnel', icon: Funnel, role: 'editor', add: (editor, at) => addBox(editor, 'funnel', at, {}) },
  { label: 'Label', icon: StickyNote, role: 'editor', add: (editor, at) => addBox(editor, 'label', at, sizes.label) },
  ...features
    .flatMap((feature) => feature.palette)
    .map((item) => ({
      ...item,
      async add(editor: Editor, at?: Point) {
        const place = await placeFor(editor, at);
        showImportDialog(editor, (onClose) => <item.Dialog {...place} onClose={onClose} />);
      },
    })),
];

/** What is being dragged from the palette. */
export const dragged: { add?: Add } = {};
