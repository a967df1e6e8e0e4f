import { ChartLine, Megaphone, Table2 } from 'lucide-react';
import { lazy } from 'react';
import { one, opening } from '../data/targets';
import type { Feature } from '../shell/feature';

export const history: Feature = {
  pages: [
    { label: 'Summary', icon: Table2, role: 'viewer', route: '/summary/:tab?', Page: lazy(() => import('./SummaryPage')) },
    { label: 'Bulletins', icon: Megaphone, role: 'viewer', route: '/bulletins', Page: lazy(() => import('./BulletinsPage')) },
  ],
  actions: [
    {
      label: 'Status history',
      icon: ChartLine,
      role: 'viewer',
      ...opening(
        one('processor', 'connection', 'group'),
        lazy(() => import('./HistoryDialog')),
      ),
    },
  ],
  palette: [],
  fileHandlers: [],
};
