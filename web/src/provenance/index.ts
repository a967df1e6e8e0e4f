import type { Feature } from '../shell/feature';

export const provenance: Feature = { pages: [], actions: [], palette: [], fileHandlers: [] };
