import { Alert, Button, Group } from '@mantine/core';
import { type FormEvent, type ReactNode, useState } from 'react';
import { useChange } from '../api';
import { Dialog, type DialogProps } from './Dialog';
import { confirmDiscard, useEditGuard } from './editGuard';

export interface FormDialogProps extends DialogProps {
  /** Without one, the dialog only shows. */
  action?: string;
  destructive?: boolean;
  disabled?: boolean;
  /** Whether closing would lose work. By default, it would after any input. */
  isEdited?: boolean;
  /** It is given the fields that have a name. The dialog closes once this has succeeded. */
  onSubmit?: (fields: Record<string, string>) => Promise<unknown>;
  notice?: ReactNode;
  /** Stands beside the buttons. */
  aside?: ReactNode;
}

/** A dialog that shows the server's refusal, stays open with all that was typed, and asks before it drops that. */
export function FormDialog({
  action,
  destructive,
  disabled,
  isEdited,
  onSubmit,
  onClose,
  notice,
  aside,
  children,
  ...dialog
}: FormDialogProps) {
  const submit = useChange(async (fields: Record<string, string>) => onSubmit?.(fields), { quiet: true, onSuccess: onClose });
  const [hadInput, setHadInput] = useState(false);
  const hasEdits = !!action && (isEdited ?? hadInput);
  // What is being applied may itself lead to another page.
  useEditGuard(hasEdits && !submit.isPending);

  async function onCancel() {
    if (!hasEdits || (await confirmDiscard())) onClose();
  }
  function send(event: FormEvent<HTMLFormElement>) {
    event.preventDefault();
    if (!action || disabled || submit.isPending) return;
    const missing = event.currentTarget.querySelector<HTMLInputElement>(':required:invalid');
    if (missing) missing.reportValidity();
    else submit.mutate(Object.fromEntries(new FormData(event.currentTarget)) as Record<string, string>);
  }
  return (
    <Dialog {...dialog} onClose={onCancel}>
      <form
        className="dialog-column"
        noValidate
        onInput={() => submit.isError && submit.reset()}
        onChange={() => setHadInput(true)}
        onSubmit={send}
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
              <Button type="submit" color={destructive ? 'red' : undefined} disabled={disabled} loading={submit.isPending}>
                {action}
              </Button>
            )}
          </Group>
        </div>
      </form>
    </Dialog>
  );
}
