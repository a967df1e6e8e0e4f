import { ClipboardCheck, Download, FileUp, LayoutTemplate } from 'lucide-react';
import { lazy } from 'react';
import { api, type FlowComponent, path } from '../api';
import { one, opening, running } from '../data/targets';
import type { Feature } from '../shell/feature';
import { NeedsDialog } from './NeedsDialog';

const ImportDialog = lazy(() => import('./ImportDialog'));

const downloadDefinition = ({ id, name }: FlowComponent<'group'>) =>
  api.download(path`/nifi-api/process-groups/${id}/download`, `${name}.json`, { query: { includeReferencedServices: true } });

export const templates: Feature = {
  pages: [
    {
      label: 'Templates',
      icon: LayoutTemplate,
      role: 'viewer',
      route: '/templates',
      Page: lazy(() => import('./TemplatesPage')),
    },
  ],
  actions: [
    { label: 'Check what it needs', icon: ClipboardCheck, role: 'viewer', ...opening(one('group'), NeedsDialog) },
    {
      label: 'Create template',
      icon: LayoutTemplate,
      role: 'editor',
      applies: (selection) => selection.length === 0 || selection.some(({ kind }) => kind !== 'connection'),
      Dialog: lazy(() => import('./CreateTemplateDialog')),
    },
    { label: 'Download flow definition', icon: Download, role: 'viewer', ...running(one('group'), downloadDefinition) },
  ],
  palette: [
    { label: 'Template', icon: LayoutTemplate, role: 'editor', Dialog: lazy(() => import('./AddTemplateDialog')) },
    { label: 'Import', icon: FileUp, role: 'editor', Dialog: ImportDialog },
  ],
  // The server tells a flow's format by its content, whatever its name.
  fileHandlers: [{ role: 'editor', accepts: (name) => !/\.wasm$/i.test(name), Dialog: ImportDialog }],
};
