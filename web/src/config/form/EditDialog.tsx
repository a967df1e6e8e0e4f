import { Alert } from '@mantine/core';
import { keepPreviousData, useQuery } from '@tanstack/react-query';
import { type ReactNode, useEffect, useId, useRef, useState } from 'react';
import { api, type ApiPath, type RequestOptions, type RevisionDTO, StaleError, useMe } from '../../api';
import { FormDialog, type FormDialogProps, notifyError } from '../../ui';
import { type Compounds, differences, type Form, merge, prune, rebase, type Values } from './edits';

interface Revised {
  revision?: RevisionDTO;
  processGroupRevision?: RevisionDTO;
}

/** How one kind of thing is read into a form, and saved from it. */
export interface Subject<E, V extends Values> extends Pick<RequestOptions, 'query'> {
  at: ApiPath;
  compounds?: Compounds;
  read(entity: E): V;
  save(entity: E, edits: Partial<V>): Promise<unknown>;
}

export interface Editing<E, V extends Values> extends Form<V> {
  entity: E;
  dialog: Pick<FormDialogProps, 'action' | 'onSubmit' | 'onClose' | 'isEdited' | 'notice'>;
}

interface Props<E, V extends Values> {
  subject: Subject<E, V>;
  onClose: () => void;
  children: (editing: Editing<E, V>) => ReactNode;
}

/** Keeps the user's edits apart from what is saved, which it goes on reading, so that neither is lost to the other. */
export function Edit<E extends Revised, V extends Values>({ subject, onClose, children }: Props<E, V>) {
  const readOnly = !useMe().can('editor');
  const latest = useQuery({
    queryKey: [subject.at, useId()],
    queryFn: () => api.get<E>(subject.at, { query: subject.query }),
    refetchInterval: (query) => !query.state.error && 3000,
    gcTime: 0,
    // A new login empties the cache.
    placeholderData: keepPreviousData,
  });
  const [opened, setOpened] = useState<V>();
  const [draft, setDraft] = useState<{ base: V; edits: Partial<V> }>();
  const savedNow = useRef<V>(null);
  const failure = latest.data ? null : latest.error;
  useEffect(() => {
    if (!failure) return;
    notifyError(failure);
    onClose();
  }, [failure, onClose]);

  const entity = latest.data;
  if (!entity) return null;
  const saved = subject.read(entity);
  savedNow.current = saved;
  if (!opened) setOpened(saved);
  const theirs = differences(opened ?? saved, saved, subject.compounds);
  const editsOn = (values: V, made: typeof draft): Partial<V> =>
    made ? rebase(made.base, made.edits, values, subject.compounds) : {};
  const edits = editsOn(saved, draft);
  const isEdited = Object.keys(edits).length > 0;

  const set: Form<V>['set'] = (more) =>
    setDraft((made) => {
      const base = savedNow.current as V;
      const earlier = editsOn(base, made);
      return { base, edits: prune(base, merge(earlier, typeof more === 'function' ? more(merge(base, earlier)) : more)) };
    });

  async function onSubmit() {
    if (!isEdited) return;
    const fresh = (await latest.refetch({ throwOnError: true })).data as E;
    // A start, a stop or a move gives a new revision too, and is no conflict.
    if (differences(saved, subject.read(fresh)).length > 0)
      throw new Error('Nothing was saved. Look at their change, then apply yours.');
    await subject.save(fresh, edits).catch((error: unknown) => {
      throw error instanceof StaleError
        ? new Error('Someone else changed this just now. Your edits are kept: apply them again.')
        : error;
    });
  }

  const notice = theirs.length > 0 && (
    <Alert variant="default" className="caution" p="xs" title="Someone else changed this while you had it open">
      They changed {theirs.join(', ')}. The form shows their values, with your edits on top. Where you both changed the same
      thing, applying replaces theirs.
    </Alert>
  );
  return children({
    entity,
    saved,
    edits,
    readOnly,
    values: merge(saved, edits),
    set,
    dialog: { action: readOnly ? undefined : 'Apply', onSubmit, onClose, isEdited, notice },
  });
}

/** The usual use of Edit: fields in a dialog. */
export function EditDialog<E extends Revised, V extends Values>({
  subject,
  onClose,
  children,
  ...dialog
}: Props<E, V> & Pick<FormDialogProps, 'title' | 'size'>) {
  return (
    <Edit subject={subject} onClose={onClose}>
      {(editing) => (
        <FormDialog {...dialog} {...editing.dialog}>
          {children(editing)}
        </FormDialog>
      )}
    </Edit>
  );
}
