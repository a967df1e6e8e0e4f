import { useDocumentVisibility } from '@mantine/hooks';
import { useEffect, useRef } from 'react';
import { queryClient, undoable } from '../api';
import { notify } from '../ui';
import { activities, watchGroup } from './activity';
import type { Editor } from './Editor';
import type { LoadedGroup } from './group';
import { recordEdits } from './history';

/** Keeps the canvas current, and its edits undoable. */
export function useLiveGroup(editor: Editor, loaded: LoadedGroup) {
  const { groupId } = editor;
  // A browser has few connections to one server, so a hidden tab gives up its stream.
  const isVisible = useDocumentVisibility() === 'visible';
  const wasHidden = useRef(false);
  useEffect(() => {
    if (wasHidden.current && isVisible) void editor.reload();
    if ((wasHidden.current = !isVisible)) return;
    const stop = new AbortController();
    void watchGroup(groupId, stop.signal, () => void queryClient.invalidateQueries({ queryKey: ['canvas'] }));
    return () => {
      stop.abort();
      activities.set({});
    };
  }, [editor, groupId, isVisible]);

  useEffect(() => undoable.subscribe(() => recordEdits(groupId, undoable.get())), [groupId]);

  const seen = useRef(loaded);
  useEffect(() => {
    const selected = editor.selected.get();
    const versions = new Map(seen.current.components.map(({ id, entity }) => [id, entity.revision?.version]));
    seen.current = loaded;
    const changed = loaded.components.find(
      ({ id, entity: { revision } }) =>
        selected.has(id) &&
        versions.has(id) &&
        versions.get(id) !== revision?.version &&
        revision?.lastModifier !== editor.me.name,
    );
    if (changed) notify(`${changed.entity.revision?.lastModifier} has just changed "${changed.name}".`);
  }, [editor, loaded]);
}
