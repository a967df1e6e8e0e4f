import { CloudDownload, FileDiff, GitBranch, GitCommitHorizontal, History, Undo2, Unlink } from 'lucide-react';
import { lazy } from 'react';
import { api, type FlowComponent, path, refresh } from '../api';
import { one, opening, running } from '../data/targets';
import type { Feature } from '../shell/feature';
import { confirm } from '../ui';
import { VersionsDialog } from './ChangeVersion';
import { ChangesDialog, CommitDialog, RevertDialog } from './LocalChanges';
import { isModified } from './VersionState';

type Group = FlowComponent<'group'>;

/** Finds a group other than the root, by its state of version control. */
const groupThat = (holds: (state?: string) => boolean) => (selection: FlowComponent[], open: Group) => {
  const group = one('group')(selection, open);
  return group?.entity.component?.parentGroupId && holds(group.entity.versionedFlowState) ? group : undefined;
};
const [untracked, tracked, modified] = [groupThat((state) => !state), groupThat((state) => !!state), groupThat(isModified)];

async function stop({ id, name, entity }: Group) {
  const message = `${name} stays as it is, and the registry keeps its versions. To follow them again, import the flow anew.`;
  if (!(await confirm({ title: 'Stop version control?', message, action: 'Stop' }))) return;
  await api.delete(path`/nifi-api/versions/process-groups/${id}`, { query: { version: entity.revision?.version } });
  await refresh();
}

export const versions: Feature = {
  pages: [
    { label: 'Registries', icon: GitBranch, role: 'viewer', route: '/registries', Page: lazy(() => import('./RegistriesPage')) },
  ],
  actions: [
    {
      label: 'Start version control',
      icon: GitBranch,
      role: 'editor',
      ...opening(
        untracked,
        lazy(() => import('./StartDialog')),
      ),
    },
    { label: 'Commit local changes', icon: GitCommitHorizontal, role: 'editor', ...opening(modified, CommitDialog) },
    { label: 'Show local changes', icon: FileDiff, role: 'viewer', ...opening(modified, ChangesDialog) },
    { label: 'Revert local changes', icon: Undo2, role: 'editor', ...opening(modified, RevertDialog) },
    { label: 'Versions', icon: History, role: 'viewer', ...opening(tracked, VersionsDialog) },
    { label: 'Stop version control', icon: Unlink, role: 'editor', ...running(tracked, stop) },
  ],
  palette: [{ label: 'Registry', icon: CloudDownload, role: 'editor', Dialog: lazy(() => import('./ImportDialog')) }],
  fileHandlers: [],
};
