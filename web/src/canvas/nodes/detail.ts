import { createContext } from 'react';

/** Below this zoom no figure can be read, and leaving them out keeps a large flow quick. */
export const farZoom = 0.4;

/** Below this, not even a connection's name can. */
const remoteZoom = 0.18;

export function distanceAt(zoom: number) {
  if (zoom < remoteZoom) return 'remote';
  return zoom < farZoom ? 'far' : 'near';
}

export const IsFar = createContext(false);
