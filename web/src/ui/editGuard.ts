import { useEffect } from 'react';
import { confirm, discardDialogs } from './dialogs';

/** The address at which each form with unapplied edits is open. */
const edited = new Map<symbol, string>();
let isAsking = false;

export const confirmDiscard = () =>
  confirm({ title: 'Discard your edits?', message: 'They have not been applied.', action: 'Discard' });

/** Closes all dialogs, unless one has edits: a change of address then asks about those. */
export function closeDialogs() {
  if (edited.size === 0) discardDialogs();
}

// Back cannot be refused, so the address is put back before the router reads it.
async function holdAddress() {
  const [address] = edited.values();
  if (!address || address === location.href) return;
  history.pushState(null, '', address);
  if (isAsking) return;
  isAsking = true;
  const discards = await confirmDiscard();
  isAsking = false;
  if (!discards) return;
  edited.clear();
  discardDialogs();
  history.back();
}

/** Asks before the user leaves the page, or its address, while a form has edits. */
export function useEditGuard(hasEdits: boolean) {
  useEffect(() => {
    if (!hasEdits) return;
    const form = Symbol();
    const listening = new AbortController();
    const options = { capture: true, signal: listening.signal };
    edited.set(form, location.href);
    addEventListener('beforeunload', (event) => event.preventDefault(), options);
    for (const type of ['popstate', 'hashchange']) addEventListener(type, () => void holdAddress(), options);
    return () => {
      listening.abort();
      edited.delete(form);
      if (edited.size === 0) isAsking = false;
    };
  }, [hasEdits]);
}
