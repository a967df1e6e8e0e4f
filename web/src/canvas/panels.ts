import { flushSync } from 'react-dom';
import { createStore } from '../ui/store';

export const searchId = 'flow-search';
export const processorSearchId = 'processor-search';

export const paletteIsOpen = createStore(innerWidth > 1100);

export function openPalette() {
  flushSync(() => paletteIsOpen.set(true));
  const search = document.getElementById(processorSearchId) as HTMLInputElement;
  search.focus();
  search.select();
}
