import { api, type Kind, pathOf, type RevisionDTO } from '../../api';
import type { Subject } from '../form/EditDialog';
import type { Values } from '../form/edits';

export interface ComponentProps {
  kind: Kind;
  id: string;
  onClose: () => void;
}

/** The subject of a form whose values have the names, and the blanks' types, of the component's own fields. */
export function plainSubject<E extends { revision?: RevisionDTO; component?: object }, V extends Values>(
  component: Pick<ComponentProps, 'kind' | 'id'>,
  blanks: V,
): Subject<E, V> {
  const at = pathOf(component);
  return {
    at,
    read: (entity) =>
      Object.fromEntries(Object.entries(blanks).map(([key, blank]) => [key, (entity.component as Values)[key] ?? blank])) as V,
    save: ({ revision }, edits) => api.put(at, { revision, component: edits }),
  };
}
