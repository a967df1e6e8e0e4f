import { createContext } from 'react';

/** Below this zoom no figure can be read, and leaving them out keeps a large flow quick. */
export const farZoom = 0.4;

export const IsFar = createContext(false);
