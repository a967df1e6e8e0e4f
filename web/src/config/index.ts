import { BookOpen, Braces, Cable, Database, Settings2, Variable } from 'lucide-react';
import { type ComponentType, lazy } from 'react';
import { type FlowComponent, only } from '../api';
import type { ActionProps, Feature } from '../shell/feature';

type Dialogs = typeof import('./dialogs');

const load = <Props = ActionProps>(name: keyof Dialogs) =>
  lazy(async () => ({ default: (await import('./dialogs'))[name] as ComponentType<Props> }));

const isGroup = (selection: FlowComponent[]) => selection.length === 0 || !!only(selection, 'group');
const isProcessor = (selection: FlowComponent[]) => !!only(selection, 'processor');

export const config: Feature = {
  pages: [
    { label: 'Services', icon: Cable, role: 'viewer', route: '/services', Page: load<object>('ServicesPage') },
    { label: 'Parameters', icon: Braces, role: 'viewer', route: '/parameters', Page: load<object>('ContextsPage') },
  ],
  actions: [
    {
      label: 'Configure',
      icon: Settings2,
      role: 'viewer',
      isDefault: true,
      applies: (selection) => selection.length <= 1 && !only(selection, 'funnel'),
      Dialog: load('Configure'),
    },
    { label: 'Variables', icon: Variable, role: 'viewer', applies: isGroup, Dialog: load('Variables') },
    { label: 'Parameters', icon: Braces, role: 'viewer', applies: isGroup, Dialog: load('Parameters') },
    { label: 'Controller services', icon: Cable, role: 'viewer', applies: isGroup, Dialog: load('Services') },
    { label: 'View state', icon: Database, role: 'operator', applies: isProcessor, Dialog: load('State') },
    { label: 'Help', icon: BookOpen, role: 'viewer', applies: isProcessor, Dialog: load('Help') },
  ],
  palette: [],
  fileHandlers: [],
};
