import { useEffect } from 'react';
import { useEditor } from '../Editor';

/** Gives a new component the focus, unless the user has put that somewhere meanwhile. */
export function useFirstFocus(id: string, selected: boolean) {
  const editor = useEditor();
  useEffect(() => {
    if (!selected || editor.awaitsFocus !== id) return;
    editor.awaitsFocus = undefined;
    if (document.activeElement === document.body)
      editor.camera.element?.querySelector<HTMLElement>(`[data-component="${id}"]`)?.focus({ preventScroll: true });
  }, [editor, id, selected]);
}
