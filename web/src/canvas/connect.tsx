import type { FlowComponent } from '../api';
import { showDialog } from '../ui';
import { ConnectDialog } from './dialogs/ConnectDialog';
import type { Editor } from './Editor';
import { create } from './edits';
import { canReceive } from './state';

/** Connects two components, and asks first if there is anything to choose. */
export async function connect(editor: Editor, from: FlowComponent, to?: FlowComponent) {
  if (to && !canReceive(to, from)) throw new Error(`"${to.name}" takes no connection from "${from.name}".`);
  const relationships = from.kind === 'processor' ? from.entity.component?.relationships.map(({ name }) => name) : undefined;
  const hasPorts = [from, to].some((end) => end?.kind === 'group' || end?.kind === 'remote');
  // A drag that is given up where it began must not make a loop unasked.
  if (!to || to.id === from.id || hasPorts || (relationships && relationships.length !== 1)) {
    return showDialog((onClose) => <ConnectDialog editor={editor} from={from} to={to} onClose={onClose} />);
  }
  await editor.edit(() =>
    create(editor.groupId, 'connection', {
      source: { id: from.id },
      destination: { id: to.id },
      selectedRelationships: relationships,
    }),
  );
}
