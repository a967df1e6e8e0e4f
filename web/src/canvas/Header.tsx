import { Badge } from '@mantine/core';
import { ChevronRight, Layers } from 'lucide-react';
import { Fragment } from 'react';
import { Link } from 'wouter';
import { canvasRoute, formatBrief, formatBytes } from '../ui';
import { useStore } from '../ui/store';
import { useActivity } from './activity';
import { CommandButton } from './CommandControls';
import { shortcuts } from './commands';
import { arrange } from './commands/editing';
import { redo, undo } from './commands/undoing';
import { useEditor } from './Editor';
import type { LoadedGroup } from './group';
import { steps } from './history';
import { StateCounts, VersionMark } from './nodes/marks';
import { Search } from './Search';

function Queued({ id }: { id: string }) {
  const { queued = 0, queuedBytes = 0 } = useActivity(id);
  return (
    <span className="count" data-none={!queued || undefined} title="Queued in this group">
      <Layers size={13} />
      {formatBrief(queued)} ({formatBytes(queuedBytes)})
    </span>
  );
}

export function Header({ loaded: { group, trail } }: { loaded: LoadedGroup }) {
  const editor = useEditor();
  useStore(steps);
  useStore(editor.selected);
  return (
    <header className="canvas-header">
      <nav className="trail" aria-label="Breadcrumbs">
        {trail.map(({ id, breadcrumb, versionedFlowState }, i) => (
          <Fragment key={id}>
            {i > 0 && <ChevronRight size={14} />}
            <Link href={canvasRoute(id)} title={breadcrumb.name} aria-current={id === group.id ? 'location' : undefined}>
              {breadcrumb.name}
            </Link>
            <VersionMark state={versionedFlowState} />
          </Fragment>
        ))}
      </nav>
      {!editor.me.can('editor') && (
        <Badge color="gray">{editor.me.can('operator') ? 'You may operate, but not edit' : 'Read only'}</Badge>
      )}
      <div className="counts">
        <StateCounts counts={group.entity} />
        <Queued id={group.id} />
      </div>
      <Search />
      <div className="tools">
        {[undo, redo, arrange, shortcuts].map((command) => (
          <CommandButton key={command.label} command={command} />
        ))}
      </div>
    </header>
  );
}
