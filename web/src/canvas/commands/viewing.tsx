import {
  CornerLeftUp,
  Keyboard,
  LogIn,
  Maximize,
  Plus,
  Search,
  SquareDashedMousePointer,
  X,
  ZoomIn,
  ZoomOut,
} from 'lucide-react';
import { type FlowComponent, only } from '../../api';
import { showDialog } from '../../ui';
import { ShortcutsDialog } from '../dialogs/ShortcutsDialog';
import { idsOf } from '../edits';
import { sceneBounds } from '../layout/scene';
import { openPalette, searchId } from '../panels';
import type { Command } from './command';

const always = { role: 'viewer', isInstant: true, applies: () => true } as const;

export const enter: Command = {
  label: 'Enter group',
  icon: LogIn,
  role: 'viewer',
  isDefault: true,
  prominent: true,
  applies: (selection) => !!only(selection, 'group'),
  run: ([{ id }]: [FlowComponent], editor) => editor.open(id),
};

export const leave: Command = {
  label: 'Leave group',
  icon: CornerLeftUp,
  role: 'viewer',
  keys: ['U'],
  applies: (_, { loaded }) => loaded.trail.length > 1,
  run: (_, editor) => editor.open(editor.loaded.trail.at(-2)?.id ?? 'root', editor.groupId),
};

export const zoomIn: Command = {
  ...always,
  label: 'Zoom in',
  icon: ZoomIn,
  keys: ['[plus]', 'shift+[plus]', '='],
  run: (_, { camera }) => camera.zoomBy(1.3),
};
export const zoomOut: Command = {
  ...always,
  label: 'Zoom out',
  icon: ZoomOut,
  keys: ['-'],
  run: (_, { camera }) => camera.zoomBy(1 / 1.3),
};
export const fit: Command = {
  ...always,
  label: 'Fit to screen',
  icon: Maximize,
  keys: ['F'],
  run: (_, { camera, scene }) => camera.fit(sceneBounds(scene)),
};

export const selectAll: Command = {
  label: 'Select all',
  icon: SquareDashedMousePointer,
  role: 'viewer',
  keys: ['mod+A'],
  isInstant: true,
  applies: (_, { loaded }) => loaded.components.length > 0,
  run: (_, editor) => editor.select([...idsOf(editor.loaded.components)]),
};

export const help = (commands: () => Command[]): Command => ({
  ...always,
  label: 'Keyboard shortcuts',
  icon: Keyboard,
  keys: ['?', 'shift+?'],
  run: () => showDialog((onClose) => <ShortcutsDialog commands={commands()} onClose={onClose} />),
});

/** These have keys, and no place in a menu. */
export const keyboardOnly: Command[] = [
  { ...always, label: 'Select nothing', icon: X, keys: ['Escape'], run: (_, editor) => editor.select([]) },
  {
    ...always,
    label: 'Search the flow',
    icon: Search,
    keys: ['/', 'shift+/', 'mod+K'],
    run: () => document.getElementById(searchId)?.focus(),
  },
  { ...always, label: 'Add a processor', icon: Plus, role: 'editor', keys: ['A'], run: openPalette },
];
