import type { Feature } from '../shell/feature';

export const history: Feature = { pages: [], actions: [], palette: [], fileHandlers: [] };
