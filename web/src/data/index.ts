import type { Feature } from '../shell/feature';

export const data: Feature = { pages: [], actions: [], palette: [], fileHandlers: [] };
