import type { Editor } from '../Editor';
import { type Command, isOffered, perform } from './command';
import { clipboardCommands } from './clipboard';
import { connecting, editing } from './editing';
import { featureCommands } from './features';
import { running } from './running';
import { redo, undo } from './undoing';
import { enter, fit, help, keyboardOnly, leave, selectAll, zoomIn, zoomOut } from './viewing';

const [settings = [], ...otherFeatures] = featureCommands;
const forSelection = [[enter, ...settings], running, connecting, otherFeatures.flat(), [...clipboardCommands, ...editing]];

export const shortcuts: Command = help(() => commands);
export const commands = [...keyboardOnly, ...forSelection.flat(), undo, redo, selectAll, leave, fit, zoomIn, zoomOut, shortcuts];

/** The sections of the menu for what is selected, or else for the group. */
export function menuFor(editor: Editor): Command[][] {
  const { selection } = editor;
  const sections = selection.length ? forSelection : [...forSelection, [selectAll, leave]];
  return sections
    .map((section) => section.filter((command) => isOffered(command, editor, selection)))
    .filter((section) => section.length);
}

/** Does what a double click on a component does. */
export function openComponent(editor: Editor, id: string) {
  editor.select([id]);
  const command = commands.find((one) => one.isDefault && isOffered(one, editor));
  if (command) void perform(command, editor);
}
