import { Footprints, GitFork } from 'lucide-react';
import { lazy } from 'react';
import { navigate } from 'wouter/use-hash-location';
import { one, running } from '../data/targets';
import type { Feature } from '../shell/feature';
import { provenanceRoute } from './routes';

export const provenance: Feature = {
  pages: [
    {
      label: 'Lineage',
      icon: GitFork,
      role: 'operator',
      route: '/provenance/lineage/:uuid/:eventId?',
      Page: lazy(() => import('./LineagePage')),
    },
    {
      label: 'Provenance',
      icon: Footprints,
      role: 'operator',
      route: '/provenance/:componentId?',
      Page: lazy(() => import('./SearchPage')),
    },
  ],
  actions: [
    {
      label: 'View provenance',
      icon: Footprints,
      role: 'operator',
      ...running(one('processor', 'input', 'output'), ({ id }) => navigate(provenanceRoute(id))),
    },
  ],
  palette: [],
  fileHandlers: [],
};
