import type { Feature } from '../shell/feature';

export const templates: Feature = { pages: [], actions: [], palette: [], fileHandlers: [] };
