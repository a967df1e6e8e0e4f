import { Alert, Button, Group, Modal } from '@mantine/core';
import { useWindowEvent } from '@mantine/hooks';
import { type ReactNode, useRef } from 'react';
import { useChange } from '../../api';
import './form.css';

export interface DialogProps {
  title: ReactNode;
  size?: number;
  /** Keeps its height while its content changes, and leaves the scrolling to that. */
  tall?: boolean;
  onClose: () => void;
  children: ReactNode;
}

export function Dialog({ title, size = 520, tall, onClose, children }: DialogProps) {
  const body = useRef<HTMLDivElement>(null);
  // Mantine's own Escape closes every open dialog, and also while a list of completions is open.
  useWindowEvent('keydown', (event) => {
    const target = event.target as HTMLElement;

    const aimedAt =
      target === document.body ? [...document.querySelectorAll('[role=dialog]')].at(-1) : target.closest('[role=dialog]');
    if (!aimedAt?.contains(body.current)) return;
    if (event.key === 'Enter' && (event.ctrlKey || event.metaKey)) {
      event.preventDefault();
      body.current?.querySelector('form')?.requestSubmit();
    }
    if (event.key === 'Escape' && !event.defaultPrevented && !target.closest('[data-mantine-stop-propagation="true"]')) onClose();
  });
  return (
    <Modal
      opened
      onClose={onClose}
      title={title}
      size={size}
      closeOnEscape={false}
      closeOnClickOutside={false}
      lockScroll={false}
      classNames={{ content: tall ? 'dialog dialog-tall' : 'dialog', body: 'dialog-body' }}
    >
      <div ref={body} className="dialog-column">
        {children}
      </div>
    </Modal>
  );
}

export interface FormDialogProps extends DialogProps {
  /** Without one, the dialog only shows. */
  action?: string;
  disabled?: boolean;
  /** The dialog closes once this has succeeded. */
  onSubmit: () => Promise<unknown>;
  onCancel?: () => void;
  notice?: ReactNode;
  /** Stands beside the buttons. */
  aside?: ReactNode;
}

/** A dialog that shows the server's refusal, and stays open with all that was typed. */
export function FormDialog({
  action,
  disabled,
  onSubmit,
  onClose,
  onCancel = onClose,
  notice,
  aside,
  children,
  ...dialog
}: FormDialogProps) {
  const submit = useChange(onSubmit, { quiet: true, onSuccess: onClose });
  return (
    <Dialog {...dialog} onClose={onCancel}>
      <form
        className="dialog-column"
        noValidate
        onInput={() => submit.isError && submit.reset()}
        onSubmit={(event) => {
          event.preventDefault();
          if (action && !disabled && !submit.isPending) submit.mutate();
        }}
      >
        <div className="dialog-content">{children}</div>
        <div className="dialog-footer">
          {notice}
          {submit.error?.message && (
            <Alert color="red" p="xs">
              {submit.error.message}
            </Alert>
          )}
          <Group gap="xs" wrap="nowrap">
            <div className="dialog-aside">{!submit.error && aside}</div>
            <Button variant="default" onClick={onCancel}>
              {action ? 'Cancel' : 'Done'}
            </Button>
            {action && (
              <Button type="submit" disabled={disabled} loading={submit.isPending}>
                {action}
              </Button>
            )}
          </Group>
        </div>
      </form>
    </Dialog>
  );
}
