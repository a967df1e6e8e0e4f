import type { Feature } from '../shell/feature';

export const versions: Feature = { pages: [], actions: [], palette: [], fileHandlers: [] };
