import type { ReactNode } from 'react';
import type { PlaceProps } from '../shell/feature';
import { showDialog } from '../ui';
import type { Editor } from './Editor';
import { idsOf, placeClear } from './edits';
import { steps, withLastStep } from './history';
import { centreOf, overlap } from './layout/geometry';
import { buildScene, partsOf, sceneBounds } from './layout/scene';

/** An import's size is known only once it is there, so that is when it is moved off what it covers. */
async function welcome(editor: Editor, before: Set<string>) {
  await editor.reload();
  const { components } = editor.loaded;
  const added = components.filter(({ id, entity }) => !before.has(id) && entity.revision?.lastModifier === editor.me.name);
  if (!added.length) return;
  const ids = idsOf(added);
  const [bounds, others] = [sceneBounds(buildScene(added)), buildScene(components.filter(({ id }) => !ids.has(id)))];
  if (partsOf(others).some(({ rect }) => overlap(rect, bounds)))
    await withLastStep(() => placeClear(editor.groupId, added, others, centreOf(bounds))).finally(editor.reload);
  editor.show(ids);
}

/** Shows a feature's dialog, and then whatever that has added to the canvas. */
export function showImportDialog(editor: Editor, render: (onClose: PlaceProps['onClose']) => ReactNode) {
  const [before, lastStep] = [idsOf(editor.loaded.components), steps.get().undo.at(-1)];
  showDialog((close) =>
    render(() => {
      close();
      if (steps.get().undo.at(-1) !== lastStep) void editor.enqueue(() => welcome(editor, before));
    }),
  );
}
