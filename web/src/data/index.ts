import { List, Trash2 } from 'lucide-react';
import type { Feature } from '../shell/feature';
import { emptyQueue } from './emptyQueue';
import { QueueDialog } from './QueueDialog';
import { one, opening, running } from './targets';

export const data: Feature = {
  pages: [],
  actions: [
    { label: 'List queue', icon: List, role: 'operator', ...opening(one('connection'), QueueDialog) },
    { label: 'Empty queue', icon: Trash2, role: 'operator', ...running(one('connection'), emptyQueue) },
    { label: 'Empty all queues', icon: Trash2, role: 'operator', ...running(one('group'), emptyQueue) },
  ],
  palette: [],
  fileHandlers: [],
};
