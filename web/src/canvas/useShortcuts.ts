import { getHotkeyHandler, useWindowEvent } from '@mantine/hooks';
import { commands, openComponent } from './commands';
import { perform } from './commands/command';
import type { Editor } from './Editor';
import { moved, sceneBounds } from './layout/scene';
import { gridStep } from './layout/sizes';

const arrows = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] } as const;

function nudge(editor: Editor, [x, y]: readonly [number, number], steps: number) {
  const ids = editor.selected.get();
  if (!editor.selection.length || !editor.me.can('editor')) return editor.camera.panBy({ x: x * 64 * steps, y: y * 64 * steps });
  void editor.place(moved(editor.scene, ids, { x: x * gridStep * steps, y: y * gridStep * steps }));
  editor.camera.reveal(sceneBounds(editor.scene, ids));
}

/** Gives the canvas the keys that no field, menu or dialog wants. */
export function useShortcuts(editor: Editor) {
  useWindowEvent('keydown', (event) => {
    const target = event.target as HTMLElement;
    if (
      target.closest('input, textarea, [contenteditable], [role=menu]') ||
      !target.isConnected ||
      document.querySelector('[role=dialog]')
    )
      return;
    if (event.key === 'c' && getSelection()?.toString()) return;

    if (event.key === 'Enter' && !target.closest('button, a')) {
      const [first, second] = editor.selection;
      const id = target.closest('[data-component]')?.getAttribute('data-component') ?? (second ? undefined : first?.id);
      if (id) openComponent(editor, id);
    } else if (event.key in arrows && !event.altKey && !event.metaKey) {
      event.preventDefault();
      nudge(editor, arrows[event.key as keyof typeof arrows], event.shiftKey ? 8 : 1);
    } else {
      const { pointer } = editor.camera;
      const usable = commands.filter((command) => !command.keyNeedsSelection || editor.selection.length);
      getHotkeyHandler(
        usable.flatMap((command) =>
          (command.keys ?? []).map((keys): [string, () => void] => [
            keys,
            () => void perform(command, editor, pointer && editor.camera.toCanvas(pointer)),
          ]),
        ),
      )(event);
    }
  });
}
