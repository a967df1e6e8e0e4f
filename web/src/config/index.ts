import type { Feature } from '../shell/feature';

export const config: Feature = { pages: [], actions: [], palette: [], fileHandlers: [] };
