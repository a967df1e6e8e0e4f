import type { LucideIcon } from 'lucide-react';
import type { FlowComponent, Role } from '../../api';
import type { Editor } from '../Editor';
import type { Point } from '../layout/geometry';

/** Something that the user can do on the canvas, from a menu, a toolbar or the keyboard. */
export interface Command {
  label: string;
  icon: LucideIcon;
  role: Role;
  /** In Mantine's notation. The first is the one that is shown. */
  keys?: string[];
  /** Its key does nothing without a selection, so that a slip cannot start or stop a whole group. */
  keyNeedsSelection?: boolean;
  /** Has a button of its own in the selection's toolbar. */
  prominent?: boolean;
  isDefault?: boolean;
  ignoresSelection?: boolean;
  /** Changes only the view, and so need not wait for edits to be saved. */
  isInstant?: boolean;
  applies(selection: FlowComponent[], editor: Editor): boolean;
  /** `at` is the point of the canvas that the user pointed to, if any. */
  run(selection: FlowComponent[], editor: Editor, at?: Point): unknown;
}

export const isOffered = (command: Command, editor: Editor, selection = editor.selection) =>
  editor.me.can(command.role) && command.applies(selection, editor);

/** Runs a command on what is selected now, as that is once earlier changes are saved. */
export function perform(command: Command, editor: Editor, at?: Point) {
  if (command.isInstant) return isOffered(command, editor) && command.run(editor.selection, editor, at);
  const ids = editor.selected.get();
  const isForSome = editor.selection.length > 0 && !command.ignoresSelection;
  return editor.enqueue(() => {
    const selection = editor.find(ids);
    // If that is gone by now, the command must not fall on the whole group.
    if (isForSome && !selection.length) return;
    if (isOffered(command, editor, selection)) return command.run(selection, editor, at);
  });
}

export const hasBoxes = (selection: FlowComponent[]) => selection.some(({ kind }) => kind !== 'connection');
