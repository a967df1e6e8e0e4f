import { ActionIcon, Button, Menu } from '@mantine/core';
import { Ellipsis, Trash2 } from 'lucide-react';
import type { FlowComponent } from '../api';
import { plural } from '../ui';
import { useStore } from '../ui/store';
import { useActivity } from './activity';
import { CommandButton, CommandItems } from './CommandControls';
import { menuFor } from './commands';
import { isOffered, perform } from './commands/command';
import { featureCommands } from './commands/features';
import { useEditor } from './Editor';
import { toneOfLevel } from './nodes/marks';
import { problemsOf, stateOf } from './state';

/** Why the selected component is invalid, and what it last reported. */
function Notes({ component }: { component: FlowComponent }) {
  const bulletin = useActivity(component.id, (activity) => activity.bulletin);
  const problems = stateOf(component) === 'disabled' ? [] : problemsOf(component);
  return (
    (problems.length > 0 || bulletin) && (
      <ul className="notes panel" aria-label="Problems">
        {problems.map((problem, i) => (
          <li key={i} data-tone="warn">
            {problem}
          </li>
        ))}
        {bulletin && (
          <li data-tone={toneOfLevel(bulletin.level)}>
            <time>{new Date(bulletin.timestampIso ?? '').toLocaleTimeString()}</time>{' '}
            {component.kind === 'group' && `${bulletin.sourceName}: `}
            {bulletin.message}
          </li>
        )}
      </ul>
    )
  );
}

/** What can be done with the selection or, if there is none, with the group. */
export function SelectionBar() {
  const editor = useEditor();
  useStore(editor.selected);
  const { selection } = editor;
  const single = selection.length === 1 ? selection[0] : undefined;
  // Terminate comes and goes with a processor's work.
  useActivity(single?.id ?? '', (activity) => !!activity.threads);
  const title = selection.length > 1 ? plural(selection.length, 'component') : (single?.name ?? 'This group');
  return (
    <>
      <div className="selection-bar panel" role="toolbar" aria-label="Selection">
        <span className="subject">{title}</span>
        {menuFor(editor)
          .flat()
          .map(
            (command, i) =>
              command.prominent && (
                <Button
                  key={i}
                  variant="subtle"
                  color="gray"
                  size="compact-sm"
                  h={28}
                  leftSection={<command.icon size={14} />}
                  onClick={() => perform(command, editor)}
                >
                  {command.label}
                </Button>
              ),
          )}
        {single &&
          featureCommands.map((section, i) => {
            const first = section.find((command) => isOffered(command, editor, selection));
            // A bin with no words would be taken for Delete.
            return first && !first.prominent && first.icon !== Trash2 && <CommandButton key={i} command={first} />;
          })}
        <Menu position="bottom-end">
          <Menu.Target>
            <ActionIcon variant="subtle" color="gray" aria-label="More actions">
              <Ellipsis size={16} />
            </ActionIcon>
          </Menu.Target>
          <Menu.Dropdown className="command-menu">
            <CommandItems />
          </Menu.Dropdown>
        </Menu>
      </div>
      {single && <Notes component={single} />}
    </>
  );
}
