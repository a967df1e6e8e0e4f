import { api, ApiError, path } from '../api';
import { session } from '../api/session';
import { createStore } from '../ui/store';

/** One thing that the user did, as the server's names for its edits. Undoing an undo is a redo. */
export interface Step {
  groupId: string;
  edits: string[];
}

export const steps = createStore({ undo: [] as Step[], redo: [] as Step[] });
session.subscribe(() => steps.set({ undo: [], redo: [] }));

let gathered: string[] | undefined;

export function recordEdits(groupId: string, edits: string[]) {
  if (gathered) gathered.push(...edits);
  else if (edits.length) steps.set({ undo: [...steps.get().undo, { groupId, edits }], redo: [] });
}

async function gather(task: () => unknown, take: (edits: string[]) => void) {
  const edits = (gathered = []);
  try {
    await task();
  } finally {
    gathered = undefined;
    take(edits);
  }
}

/** Makes all of a task's edits one step. */
export const asOneStep = (groupId: string, task: () => unknown) => gather(task, (edits) => recordEdits(groupId, edits));

/** Adds a task's edits to the last step. */
export const withLastStep = (task: () => unknown) =>
  gather(task, (edits) =>
    steps
      .get()
      .undo.at(-1)
      ?.edits.push(...edits),
  );

const undoEdit = (id: string) => api.post(path`/runnel-api/edits/${id}/undo`);

/** Within a step, takes back a task's edits if it fails. */
export async function allOrNothing(task: () => Promise<void>) {
  const edits = gathered ?? [];
  const start = edits.length;
  try {
    await task();
  } catch (error) {
    for (const id of edits.slice(start).toReversed()) await undoEdit(id);
    edits.length = start;
    throw error;
  }
}

/** Forgets a step, so that those before it can be reached. */
export function skip(step: Step) {
  const { undo, redo } = steps.get();
  steps.set({ undo: undo.filter((one) => one !== step), redo: redo.filter((one) => one !== step) });
}

/** Undoes or redoes the last step, and gives the group in which it was made. What is refused stays, to be tried again or skipped. */
export async function reverse(from: 'undo' | 'redo'): Promise<string | undefined> {
  const to = from === 'undo' ? 'redo' : 'undo';
  const step = steps.get()[from].at(-1);
  if (!step) return;
  await gather(
    async () => {
      for (const id of step.edits.toReversed()) {
        await undoEdit(id).catch((error: unknown) => {
          if (error instanceof ApiError && error.status === 404) steps.set({ ...steps.get(), [from]: [] });
          throw error;
        });
        step.edits.pop();
      }
    },
    (edits) => {
      const now = steps.get();
      steps.set({
        ...now,
        [from]: now[from].filter((one) => one.edits.length),
        [to]: edits.length ? [...now[to], { ...step, edits }] : now[to],
      });
    },
  );
  return step.groupId;
}
