import { api, ApiError, path } from '../api';
import { session } from '../api/session';
import { createStore } from '../ui/store';

/** One thing that the user did, as the server's names for its edits. Undoing an undo is a redo. */
interface Step {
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

/** Undoes or redoes the last step, and gives the group in which it was made. What is refused stays, to be tried again. */
export async function reverse(from: 'undo' | 'redo'): Promise<string | undefined> {
  const to = from === 'undo' ? 'redo' : 'undo';
  const step = steps.get()[from].at(-1);
  if (!step) return;
  await gather(
    async () => {
      for (const id of step.edits.toReversed()) {
        await api.post(path`/runnel-api/edits/${id}/undo`).catch((error: unknown) => {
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
