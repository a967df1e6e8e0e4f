import { api, type FlowComponent, path, pathOf, type ProcessGroupEntity, toComponent } from '../../api';
import type { Action, PlaceProps } from '../../shell/feature';
import { features } from '../../shell/features';
import { showDialog } from '../../ui';
import type { Editor } from '../Editor';
import { showImportDialog } from '../importing';
import { centreOf, type Point } from '../layout/geometry';
import { freeCorner } from '../layout/scene';
import { sizes } from '../layout/sizes';
import type { Command } from './command';

/** Where a feature's dialog adds things, and the group at its latest revision. */
export async function placeFor(editor: Editor, at?: Point): Promise<Omit<PlaceProps, 'onClose'>> {
  return {
    group: toComponent('group', await api.get<ProcessGroupEntity>(path`/nifi-api/process-groups/${editor.groupId}`)),
    position: freeCorner(editor.scene, at ?? centreOf(editor.camera.visible), sizes.group),
  };
}

/** A component on its own is loaded whole, since the canvas has no processor's properties. */
async function inFull(selection: FlowComponent[]): Promise<FlowComponent[]> {
  const [one] = selection;
  return one && selection.length === 1 ? [toComponent(one.kind, await api.get(pathOf(one))) as FlowComponent] : selection;
}

const toCommand = (action: Action): Command => ({
  ...action,
  prominent: action.isDefault,
  applies: (selection, editor) => action.applies(selection, editor.loaded.group),
  async run(chosen, editor, at) {
    const [place, selection] = await Promise.all([placeFor(editor, at), inFull(chosen)]);
    if ('run' in action) await editor.edit(() => action.run({ ...place, selection }));
    else showDialog((onClose) => <action.Dialog {...place} selection={selection} onClose={onClose} />);
  },
});

/** A section of the menu for each feature. */
export const featureCommands = features.map((feature) => feature.actions.map(toCommand));

export async function takeFile(editor: Editor, file: File, at?: Point) {
  const handler = features.flatMap((feature) => feature.fileHandlers).find((one) => one.accepts(file.name));
  if (!handler) throw new Error(`"${file.name}" is not a flow, a template or a plugin.`);
  if (!editor.me.can(handler.role))
    throw new Error(`Adding "${file.name}" needs the role ${handler.role}, and you have the role ${editor.me.role}.`);
  const place = await placeFor(editor, at);
  showImportDialog(editor, (onClose) => <handler.Dialog {...place} file={file} onClose={onClose} />);
}
