import { Group, Kbd, Modal, SimpleGrid, Stack, Text, Title } from '@mantine/core';
import type { Command } from '../commands/command';
import { keyName } from '../keyNames';

const gestures = [
  ['Pan', 'Drag, or arrows'],
  ['Zoom', 'Scroll'],
  ['Select an area', 'Shift+drag'],
  ['Add to the selection', 'Shift+click'],
  ['Go through the components', 'Tab'],
  ['Select the focused one', 'Space'],
  ['Configure, or enter a group', 'Double-click, or Enter'],
  ['Open the menu', 'Right-click, or Shift+F10'],
  ['Move the selection', 'Drag, or arrows'],
  ['Move it into a group', 'Drop it on the group'],
  ['Connect', 'Drag the arrow on a component'],
  ['Bend a connection', 'Double-click its line'],
  ['Remove a bend', 'Double-click it'],
];

export function ShortcutsDialog({ commands, onClose }: { commands: Command[]; onClose: () => void }) {
  return (
    <Modal opened onClose={onClose} title="Keyboard shortcuts" size={820}>
      <SimpleGrid cols={{ base: 1, sm: 2 }} spacing={48}>
        <Stack gap={5}>
          <Title order={4}>Keys</Title>
          {commands.map(
            ({ label, keys }) =>
              keys?.[0] && (
                <Group key={label} justify="space-between">
                  <Text size="sm">{label}</Text>
                  <Kbd size="sm">{keyName(keys[0])}</Kbd>
                </Group>
              ),
          )}
        </Stack>
        <Stack gap={9}>
          <Title order={4}>Getting around</Title>
          {gestures.map(([what, how]) => (
            <Group key={what} justify="space-between">
              <Text size="sm">{what}</Text>
              <Text size="sm" c="dimmed">
                {how}
              </Text>
            </Group>
          ))}
        </Stack>
      </SimpleGrid>
    </Modal>
  );
}
