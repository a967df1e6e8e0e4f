import { Button, Group, Modal, Text } from '@mantine/core';
import { type ReactNode, Suspense } from 'react';
import { Boundary } from './Boundary';
import { createStore, useStore } from './store';

type Render = (onClose: () => void) => ReactNode;

const open = createStore<{ key: number; node: ReactNode }[]>([]);
let lastKey = 0;

/** Shows a dialog above any others, until it calls onClose. It draws its own Modal or Drawer. */
export function showDialog(render: Render) {
  const key = ++lastKey;
  const opener = document.activeElement;
  const onClose = () => {
    open.set(open.get().filter((dialog) => dialog.key !== key));
    // Mantine gives the focus back only from a dialog that stays mounted.
    setTimeout(() => document.activeElement === document.body && (opener as HTMLElement | null)?.focus({ preventScroll: true }));
  };
  open.set([...open.get(), { key, node: <Boundary onError={onClose}>{render(onClose)}</Boundary> }]);
}

export const discardDialogs = () => open.set([]);

export function Dialogs() {
  return useStore(open).map(({ key, node }) => <Suspense key={key}>{node}</Suspense>);
}

/** Asks before something that cannot be undone. */
export function confirm({ title, message, action }: { title: string; message: ReactNode; action: string }): Promise<boolean> {
  return new Promise((resolve) =>
    showDialog((onClose) => {
      const answer = (yes: boolean) => () => {
        onClose();
        resolve(yes);
      };
      return (
        <Modal opened onClose={answer(false)} title={title} zIndex={250}>
          <Text size="sm" component="div">
            {message}
          </Text>
          <Group justify="flex-end" mt="lg">
            <Button variant="default" onClick={answer(false)} data-autofocus>
              Cancel
            </Button>
            <Button color="red" onClick={answer(true)}>
              {action}
            </Button>
          </Group>
        </Modal>
      );
    }),
  );
}
