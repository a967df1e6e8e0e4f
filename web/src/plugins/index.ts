import type { Feature } from '../shell/feature';

export const plugins: Feature = { pages: [], actions: [], palette: [], fileHandlers: [] };
