import type { Feature } from '../shell/feature';

export const tenants: Feature = { pages: [], actions: [], palette: [], fileHandlers: [] };
