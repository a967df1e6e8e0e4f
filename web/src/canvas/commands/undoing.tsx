import { Button, Stack } from '@mantine/core';
import { notifications } from '@mantine/notifications';
import { Redo2, Undo2 } from 'lucide-react';
import { ApiError } from '../../api';
import { reverse, skip, type Step, steps } from '../history';
import type { Command } from './command';

/** A refusal may last for ever, and only the user knows whether it will. */
function offerToSkip(step: Step, refusal: string) {
  const id = `skip ${step.edits.join()}`;
  function onClick() {
    skip(step);
    notifications.hide(id);
  }
  const message = (
    <Stack gap={6} align="flex-start">
      {refusal}
      <Button size="compact-xs" variant="default" onClick={onClick}>
        Skip this step
      </Button>
    </Stack>
  );
  notifications.show({ id, message, color: 'red', autoClose: 12_000, withBorder: true });
}

const reversing = (direction: 'undo' | 'redo'): Omit<Command, 'label' | 'icon'> => ({
  role: 'editor',
  ignoresSelection: true,
  applies: () => steps.get()[direction].length > 0,
  async run(_, editor) {
    const step = steps.get()[direction].at(-1);
    try {
      const groupId = await reverse(direction).finally(editor.reload);
      if (groupId && groupId !== editor.groupId) editor.open(groupId);
    } catch (error) {
      if (!step || !(error instanceof ApiError) || ![400, 409].includes(error.status)) throw error;
      offerToSkip(step, error.message);
    }
  },
});

export const undo: Command = { ...reversing('undo'), label: 'Undo', icon: Undo2, keys: ['mod+Z'] };
export const redo: Command = { ...reversing('redo'), label: 'Redo', icon: Redo2, keys: ['mod+shift+Z', 'mod+Y'] };
