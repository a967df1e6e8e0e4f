import { Puzzle } from 'lucide-react';
import { lazy } from 'react';
import type { Feature } from '../shell/feature';

const Page = lazy(async () => ({ default: (await import('./PluginsPage')).PluginsPage }));
const Dialog = lazy(async () => ({ default: (await import('./Upload')).Upload }));

export const plugins: Feature = {
  pages: [{ label: 'Plugins', icon: Puzzle, role: 'viewer', route: '/plugins', Page }],
  actions: [],
  palette: [],
  fileHandlers: [{ role: 'editor', accepts: (name) => name.toLowerCase().endsWith('.wasm'), Dialog }],
};
