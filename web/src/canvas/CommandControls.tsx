import { ActionIcon, Menu, Text, Tooltip } from '@mantine/core';
import { Fragment } from 'react';
import { menuFor } from './commands';
import { type Command, isOffered, perform } from './commands/command';
import { useEditor } from './Editor';
import { keyName } from './keyNames';
import type { Point } from './layout/geometry';

export function CommandButton({ command }: { command: Command }) {
  const editor = useEditor();
  const { label, icon: Icon, keys, role } = command;
  return (
    editor.me.can(role) && (
      <Tooltip label={keys?.[0] ? `${label} (${keyName(keys[0])})` : label}>
        <ActionIcon
          variant="subtle"
          color="gray"
          size={30}
          aria-label={label}
          disabled={!isOffered(command, editor)}
          onClick={() => perform(command, editor)}
        >
          <Icon size={16} />
        </ActionIcon>
      </Tooltip>
    )
  );
}

/** The items of a menu for what is selected. */
export function CommandItems({ at }: { at?: Point }) {
  const editor = useEditor();
  return menuFor(editor).map((section, i) => (
    <Fragment key={i}>
      {i > 0 && <Menu.Divider />}
      {section.map((command, j) => (
        <Menu.Item
          key={j}
          py={4}
          leftSection={<command.icon size={15} />}
          onClick={() => perform(command, editor, at)}
          rightSection={
            command.keys?.[0] &&
            (!command.keyNeedsSelection || editor.selection.length > 0) && (
              <Text size="xs" c="dimmed" pl="md" aria-hidden>
                {keyName(command.keys[0])}
              </Text>
            )
          }
        >
          {command.label}
        </Menu.Item>
      ))}
    </Fragment>
  ));
}
